/** Inside one rewrite: what each word looked at, what else it might have been, and what follows if it is. */
import { Undo2 } from 'lucide-react';
import { Fragment, useEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import type { Inside as Found } from '../../../engine/explain.ts';
import { GAP_UNIT, type Choice, type Moment, type Unit } from '../../../models/explanation.ts';
import { studio } from '../../../studio/studio.ts';
import {
  Button,
  Callout,
  Dialog,
  formatCount,
  Loading,
  Select,
  Text,
  useAsync,
} from '../../kit/index.ts';
import { useScene } from '../scene.ts';
import type { Mix } from '../view.ts';
import { readPart, targetOf } from './mix.ts';
import { StyleSlider } from './StyleSlider.tsx';
import './inside.css';

const SLIDING_PAUSE_MS = 120;

const percent = (share: number): string =>
  share > 0 && share < 0.001 ? '<0.1%' : `${(100 * share).toFixed(1)}%`;

interface InsideProps {
  mix: Mix;
  onChange: (changes: Partial<Mix>) => void;
  onClose: () => void;
}

export function Inside({ mix, onChange, onClose }: InsideProps): ReactNode {
  const { record, styles, method, newest } = useScene();
  const [part, setPart] = useState(0);
  const [prefix, setPrefix] = useState<number[]>([]);
  const [place, setPlace] = useState<number | null>(null);
  const [source, target, step] = [readPart(mix.content), targetOf(mix, styles), newest?.step ?? 0];
  const { value, error, pending } = useAsync(
    JSON.stringify([record.id, step, source, target, part, prefix]),
    () => studio.explain(record.id, source, target!, { part, prefix }),
    SLIDING_PAUSE_MS,
  );
  const at = value ? Math.min(place ?? leastSure(value), value.moments.length - 1) : 0;
  const choose = ({ id }: Choice): void => {
    setPlace(at);
    setPrefix([...value!.moments.slice(0, at).map(({ chosen }) => chosen.id), id]);
  };
  const choosePart = (own: number): void => {
    setPart(own);
    setPrefix([]);
    setPlace(null);
  };
  return (
    <Dialog
      title={`Inside this rewrite, at step ${formatCount(step)}`}
      shape="wide"
      onClose={onClose}
    >
      {mix.styleFrom === 'slider' ? (
        <StyleSlider {...{ styles, mix, onChange }} overshoot={method.overshoot} />
      ) : (
        <p className="muted">
          In the style of <Text>{mix.styleSentence}</Text>
        </p>
      )}
      {error && <Callout tone="error">{error}</Callout>}
      {!value && !error && <Loading>Asking the model</Loading>}
      {value && (
        <div className="inside" aria-busy={pending}>
          {value.parts.length > 1 && (
            <Part name="Part" note="a long text is written part by part">
              <Select
                aria-label="Part of the text"
                options={value.parts.map((text, i) => ({
                  value: i,
                  label: `${i + 1} of ${value.parts.length}: ${text}`,
                }))}
                value={part}
                onChange={choosePart}
              />
            </Part>
          )}
          <Carriers carriers={value.carriers} />
          <Looked read={value.read} moment={value.moments[at]} />
          <Written moments={value.moments} at={at} forced={prefix.length} onSelect={setPlace} />
          <Alternatives moment={value.moments[at]} onChoose={choose} />
          <Part name="Rewrite" note={prefix.length > 0 ? 'from your choice on' : ''}>
            <div className="row baseline">
              <output aria-label="Rewrite">
                <Text>{value.rewrite}</Text>
              </output>
              <Button
                className="push"
                size="small"
                icon={Undo2}
                // Disabled outright, it would drop the focus, and the keys would stop working.
                aria-disabled={prefix.length === 0}
                onClick={() => setPrefix([])}
              >
                The model’s own again
              </Button>
            </div>
          </Part>
        </div>
      )}
    </Dialog>
  );
}

/** Where there is most to see. */
function leastSure({ moments }: Found): number {
  const sureness = moments.map(({ chosen }) => chosen.probability);
  return sureness.indexOf(Math.min(...sureness));
}

function Part({
  name,
  note,
  children,
}: {
  name: string;
  note: string;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={name}>
      <div className="small">
        <h3>{name}</h3>
        <p className="muted">{note}</p>
      </div>
      {children}
    </section>
  );
}

/** `shades` run from 0 to 1, and `figures` say the same in words. */
function Shaded({
  units,
  shades,
  figures,
}: {
  units: Unit[];
  shades: number[];
  figures: string[];
}): ReactNode {
  return (
    <p className="inside-words sentence" dir="auto">
      {units.map(({ text, spaceBefore }, i) => (
        <Fragment key={i}>
          {spaceBefore && ' '}
          <span
            className="shaded"
            style={{ '--depth': shades[i] } as CSSProperties}
            title={figures[i]}
          >
            {text}
            <span className="visually-hidden"> ({figures[i]})</span>
          </span>
        </Fragment>
      ))}
    </p>
  );
}

function Carriers({ carriers }: Pick<Found, 'carriers'>): ReactNode {
  const distances = carriers?.map(({ distance }) => distance) ?? [];
  const most = Math.max(...distances) || 1;
  return (
    <Part name="Style in the source" note="how far the style vector moves without each word">
      {carriers ? (
        <Shaded
          units={carriers}
          shades={distances.map((distance) => distance / most)}
          figures={distances.map((distance) => distance.toFixed(2))}
        />
      ) : (
        <p className="muted">This method reads no style vector from a sentence.</p>
      )}
    </Part>
  );
}

function Looked({ read, moment: { attention } }: { read: Unit[]; moment: Moment }): ReactNode {
  const gaps = read.some(({ text }) => text === GAP_UNIT.text);
  const note = `its attention; ∎ is the end${gaps ? `, and ${GAP_UNIT.text} a hidden word` : ''}`;
  return (
    <Part name="Where it looked" note={attention ? note : ''}>
      {attention ? (
        <Shaded units={read} shades={attention} figures={attention.map(percent)} />
      ) : (
        <p className="muted">Nowhere: this generator sees one vector for the whole sentence.</p>
      )}
    </Part>
  );
}

interface WrittenProps {
  moments: Moment[];
  at: number;
  /** How many of the first were fixed by the user. */
  forced: number;
  onSelect: (place: number) => void;
}

function Written({ moments, at, forced, onSelect }: WrittenProps): ReactNode {
  const words = useRef<HTMLDivElement>(null);
  // The arrow keys work at once, unless the user has gone to a control while the model was asked.
  useEffect(() => {
    if (document.activeElement?.contains(words.current)) {
      words.current!.querySelector<HTMLElement>(':checked')?.focus();
    }
  }, []);
  return (
    <Part name="What it wrote" note="choose a word, or use the arrow keys">
      <div
        ref={words}
        className="inside-words sentence"
        dir="auto"
        role="radiogroup"
        aria-label="Written word"
      >
        {moments.map(({ chosen }, i) => (
          <Fragment key={i}>
            {chosen.spaceBefore && ' '}
            <label data-forced={i === forced - 1 || undefined}>
              <input
                type="radio"
                className="visually-hidden"
                name="written"
                checked={i === at}
                onChange={() => onSelect(i)}
              />
              {chosen.text}
            </label>
          </Fragment>
        ))}
      </div>
    </Part>
  );
}

function originOf(copied: number | null): string {
  if (copied === null) return 'written: this model has no way to copy';
  const how = copied > 0.5 ? 'copied' : 'written';
  return `${how}: ${percent(copied)} of its probability came from copying`;
}

function Alternatives({
  moment,
  onChoose,
}: {
  moment: Moment;
  onChoose: (choice: Choice) => void;
}): ReactNode {
  const { chosen, alternatives, copied } = moment;
  return (
    <Part name="What else it might be" note="choose one, and the rest is written again">
      <div>
        <ol className="inside-choices">
          {[chosen, ...alternatives].map((choice, rank) => (
            <li key={rank}>
              <button type="button" aria-current={rank === 0} onClick={() => onChoose(choice)}>
                <Text>{choice.text}</Text>
                <span className="inside-bar" style={{ scale: `${choice.probability} 1` }} />
                <span className="small number">{percent(choice.probability)}</span>
              </button>
            </li>
          ))}
        </ol>
        <p className="small muted" aria-live="polite">
          “<bdi>{chosen.text}</bdi>” was {originOf(copied)}.
          {alternatives[0]?.probability > chosen.probability &&
            ' It is not the likeliest here: you chose it, or the search did, for the sake of the whole sentence.'}
        </p>
      </div>
    </Part>
  );
}
