/** Variants side by side, each with its mean and spread over seeds. */
import { ChartSpline, Download, ListPlus } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { studio, studioStore } from '../../studio/studio.ts';
import { download } from '../../support/download.ts';
import { JobStatus } from '../export/JobStatus.tsx';
import { useJob } from '../export/useJob.ts';
import { attempt, Button, Empty, Loading, StyleTag } from '../kit/index.ts';
import { Guide } from '../learn/Guide.tsx';
import { QueueDialog } from '../queue/QueueDialog.tsx';
import { QueueStatus } from '../queue/QueueStatus.tsx';
import { navigate } from '../route.ts';
import { useStudio } from '../useStudio.ts';
import { setShown, useChoice } from './choice.ts';
import { Curves } from './Curves.tsx';
import { Differences, FinalScores } from './FinalScores.tsx';
import { Maps } from './Maps.tsx';
import { reportZip } from './report.ts';
import { Rewrites } from './Rewrites.tsx';
import type { MapChoice } from './shown-maps.ts';
import { furthest, variantsOf, type Variant } from './variants.ts';
import './compare.css';

export default function ComparePage(): ReactNode {
  const ready = useStudio((state) => state.ready);
  const variants = useVariants();
  const [queueing, setQueueing] = useState(false);
  const queueButton = (
    <Button variant="primary" icon={ListPlus} onClick={() => setQueueing(true)}>
      Queue variants
    </Button>
  );
  if (!ready) return <Loading>Listing your runs</Loading>;
  return (
    <div className="compare stack">
      {variants.length > 0 ? (
        <Comparison all={variants} queueButton={queueButton} />
      ) : (
        <>
          <h1>Compare</h1>
          <Empty
            icon={ChartSpline}
            title="Nothing to compare yet"
            actions={
              <>
                {queueButton}
                <Button onClick={() => navigate('learn')}>Try a guided experiment</Button>
              </>
            }
          >
            Queue a few variants, each with several seeds. They train one after another, also after
            a reload, and their scores, maps and curves gather here.
          </Empty>
        </>
      )}
      {queueing && <QueueDialog onClose={() => setQueueing(false)} />}
    </div>
  );
}

/** Worked out anew when a run gains a frame or a name, and not at every step of training. */
function useVariants(): Variant[] {
  const sources = useStudio(
    useShallow(({ runs }) => runs.flatMap((run) => [run.record, run.history?.frames])),
  );
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- `sources` stands for what is read
  return useMemo(() => variantsOf(studioStore.getState().runs), [sources]);
}

function Comparison({ all, queueButton }: { all: Variant[]; queueButton: ReactNode }): ReactNode {
  const hidden = useChoice((choice) => choice.hidden);
  const shown = useMemo(
    () => all.filter(({ ids }) => ids.some((id) => !hidden.includes(id))),
    [all, hidden],
  );
  const unread = shown
    .flatMap(({ runs }) => runs.filter((run) => !run.history).map(({ record }) => record.id))
    .join(' ');
  useEffect(() => {
    for (const id of unread.split(' ').filter(Boolean)) attempt(() => studio.loadHistory(id));
  }, [unread]);

  const measured = shown.some((variant) => furthest(variant).length > 0);
  const [mapChoice, setMapChoice] = useState<MapChoice>({});
  const maps = <Maps variants={shown} choice={mapChoice} onChoose={setMapChoice} />;
  const exporting = useJob();
  const exportAll = (): void =>
    exporting.start('Drawing the figures', async (watch) =>
      download('comparison.zip', await reportZip(shown, mapChoice, watch)),
    );

  return (
    <>
      <header className="row">
        <h1>Compare</h1>
        <Button
          className="push"
          icon={Download}
          title="Every table and figure, and a Markdown page that shows them. No corpus text."
          disabled={!measured || unread !== '' || exporting.progress !== null}
          onClick={exportAll}
        >
          Export all
        </Button>
        {queueButton}
      </header>
      <JobStatus job={exporting} />
      <fieldset className="variant-chips row wrap" aria-label="Variants to show">
        {all.map((variant) => (
          <label key={variant.look} className="row">
            <input
              type="checkbox"
              checked={shown.includes(variant)}
              onChange={(event) => setShown(variant.ids, event.target.checked)}
            />
            <StyleTag index={variant.look} name={variant.name} />
          </label>
        ))}
      </fieldset>
      <Guide />
      <QueueStatus ids={shown.flatMap(({ ids }) => ids).filter((id) => !hidden.includes(id))} />
      {shown.length === 0 ? (
        <Empty icon={ChartSpline} title="Tick a variant to show it" />
      ) : !measured ? (
        <Empty icon={ChartSpline} title={unread ? 'Reading the runs' : 'No scores yet'}>
          A run is first measured when it starts to train.
        </Empty>
      ) : (
        <>
          {/* Two runs fit side by side on one screen, and then their maps say the most. */}
          {shown.length <= 2 && maps}
          <FinalScores variants={shown} />
          {shown.length > 2 && maps}
          <Differences variants={shown} />
          <Curves variants={shown} />
          <Rewrites variants={shown} />
        </>
      )}
    </>
  );
}
