/** One run: transport, maps, bench and curves, with its scores at the right. */
import { Gauge } from 'lucide-react';
import { type ReactNode } from 'react';
import type { RunRecord } from '../../storage/record.ts';
import { usePresenting } from '../shell/presenting.ts';
import { Bench } from './Bench.tsx';
import { Curves } from './Curves.tsx';
import { InTurn } from './InTurn.tsx';
import { Maps } from './maps/Maps.tsx';
import { Selected } from './maps/Selected.tsx';
import { useReplay } from './playback.ts';
import { Presenter } from './Presenter.tsx';
import { Rail, useNarrow } from './Rail.tsx';
import { Diagnosis } from './scores/Diagnosis.tsx';
import { Scorecard } from './scores/Scorecard.tsx';
import { Transport } from './Transport.tsx';
import { useView } from './view.ts';
import './stage.css';

export default function RunStage({ record }: { record: RunRecord }): ReactNode {
  const expanded = useView((view) => view.expanded);
  const tab = useView((view) => view.tab);
  const selecting = useView((view) => view.selected !== null);
  const narrow = useNarrow();
  const presenting = usePresenting();
  useReplay();

  if (presenting) return <Presenter record={record} />;
  return (
    <>
      <div className="stage" data-tab={tab} data-expanded={expanded || undefined}>
        <h1 className="visually-hidden">{record.name}</h1>
        <Transport />
        {!expanded && (
          <InTurn record={record}>
            {(scene) => (
              <>
                <Maps scene={scene} withScores={narrow} />
                {narrow && <Selected scene={scene} />}
              </>
            )}
          </InTurn>
        )}
        <InTurn record={record}>{(scene) => <Bench scene={scene} />}</InTurn>
        {!expanded && <InTurn record={record}>{(scene) => <Curves scene={scene} />}</InTurn>}
      </div>
      <Rail side="right" label="Scores" icon={Gauge}>
        <InTurn record={record}>{(scene) => <Scorecard scene={scene} />}</InTurn>
        <InTurn record={record}>
          {(scene) => (
            <>
              <Diagnosis scene={scene} brief={selecting && !narrow} />
              {!narrow && <Selected scene={scene} />}
            </>
          )}
        </InTurn>
      </Rail>
    </>
  );
}
