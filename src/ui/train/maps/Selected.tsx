/** The selected sentence, its partner and its nearest neighbours. */
import { Blend, MousePointerClick, X } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { SPACES, type Space } from '../../../evaluation/frame.ts';
import { studio } from '../../../studio/studio.ts';
import {
  Button,
  Callout,
  formatCount,
  formatNumber,
  IconButton,
  Segmented,
  useAsync,
} from '../../kit/index.ts';
import { mixOf } from '../mixer/mix.ts';
import { useScene } from '../scene.ts';
import { setView, useView } from '../view.ts';
import { neighboursOf } from './neighbours.ts';
import { Pair, SentenceButton } from './Sentence.tsx';

const NEIGHBOURS = 5;

export function Selected(): ReactNode {
  const scene = useScene();
  const selected = useView((view) => view.selected);
  if (!scene.frame) return null;
  if (selected === null) {
    return (
      <p className="selected-hint small muted">
        <MousePointerClick aria-hidden />
        Each dot is a held-out sentence. Click one to follow it, or drag round several.
        {scene.frame.maps.style &&
          !scene.retrieves &&
          ' The mixer takes its style from a click on the style map.'}
      </p>
    );
  }

  const { partner, text } = scene.sample[selected];
  return (
    <section className="selected column card" aria-label="Selected sentence">
      <div className="rail-head">
        <h2 className="eyebrow">Selected</h2>
        <Actions selected={selected} hasMixer />
      </div>
      <div className="selected-body scrolls">
        <div aria-live="polite">
          <SentenceButton index={selected} />
        </div>
        {partner !== null && (
          <>
            <h3 className="small muted">Its partner</h3>
            <SentenceButton index={partner} />
          </>
        )}
        {text && <Neighbours selected={selected} />}
      </div>
    </section>
  );
}

/** The selected sentence beside its partner, to be read from the back of a room. */
export function SelectedPair({ hasMixer = true }: { hasMixer?: boolean }): ReactNode {
  const selected = useView((view) => view.selected);
  if (selected === null) return null;

  return (
    <section className="selected-pair" aria-label="Selected sentence">
      <div aria-live="polite">
        <Pair index={selected} />
      </div>
      <Actions {...{ selected, hasMixer }} />
    </section>
  );
}

function Actions({ selected, hasMixer }: { selected: number; hasMixer: boolean }): ReactNode {
  const scene = useScene();
  return (
    <>
      {hasMixer && (
        <Button
          variant="quiet"
          size="small"
          icon={Blend}
          title="Put this sentence in the mixer"
          disabled={!scene.sample[selected].text}
          onClick={() => setView({ mix: mixOf(scene, selected), tab: 'mixer' })}
        >
          Mix it
        </Button>
      )}
      <IconButton
        size="small"
        icon={X}
        label="Clear the selection"
        onClick={() => setView({ selected: null })}
      />
    </>
  );
}

function Neighbours({ selected }: { selected: number }): ReactNode {
  const { record, frame, newest } = useScene();
  const [chosen, setChosen] = useState<Space>('content');
  const { value, error } = useAsync(`${record.id} ${newest?.step}`, () =>
    studio.sampleVectors(record.id),
  );
  const vectors = value?.[chosen];
  const neighbours = useMemo(
    () => vectors && neighboursOf(vectors, selected, NEIGHBOURS),
    [vectors, selected],
  );
  return (
    <>
      <div className="row neighbours-head">
        <h3 className="small muted" title="By distance between the full vectors, not on the map">
          Nearest {newest && frame !== newest && `at step ${formatCount(newest.step)} `}in
        </h3>
        <Segmented
          label="Space of the neighbours"
          options={SPACES.map((value) => ({ value, label: value, disabled: !newest?.maps[value] }))}
          value={chosen}
          onChange={setChosen}
        />
      </div>
      {error && <Callout tone="error">{error}</Callout>}
      {!error && !neighbours && <output className="small muted">Measuring distances…</output>}
      <ol aria-label="Nearest neighbours">
        {neighbours?.map(({ index, distance }) => (
          <li key={index} className="row baseline">
            <SentenceButton index={index} />
            <span className="small muted number">{formatNumber(distance, 2)}</span>
          </li>
        ))}
      </ol>
    </>
  );
}
