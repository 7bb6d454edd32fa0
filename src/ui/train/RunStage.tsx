/** One run: transport, maps, bench and curves, with its scores at the right. */
import { ClipboardCheck, Gauge } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import type { RunRecord } from '../../storage/record.ts';
import { Button } from '../kit/index.ts';
import { usePresenting } from '../shell/presenting.ts';
import { useNarrow } from '../theme/media.ts';
import { Bench } from './Bench.tsx';
import { Curves } from './Curves.tsx';
import { InTurn } from './InTurn.tsx';
import { Maps } from './maps/Maps.tsx';
import { Selected } from './maps/Selected.tsx';
import { useReplay } from './playback.ts';
import { Presenter } from './Presenter.tsx';
import { Rail } from './Rail.tsx';
import { Diagnosis } from './scores/Diagnosis.tsx';
import { Scorecard } from './scores/Scorecard.tsx';
import { Transport } from './Transport.tsx';
import { useView } from './view.ts';
import './stage.css';

const EvaluationDialog = lazy(() => import('./scores/EvaluationDialog.tsx'));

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
      <div className="stage stack" data-tab={tab} data-expanded={expanded || undefined}>
        <h1 className="visually-hidden">{record.name}</h1>
        <Transport />
        {!expanded && (
          <InTurn record={record}>
            <Maps withScores={narrow} />
            {narrow && <Selected />}
          </InTurn>
        )}
        <InTurn record={record}>
          <Bench />
        </InTurn>
        {(!expanded || tab === 'model') && (
          <InTurn record={record}>
            <Curves />
          </InTurn>
        )}
      </div>
      <Rail side="right" label="Scores" icon={Gauge}>
        <InTurn record={record}>
          <Scorecard>
            <Button
              className="push"
              size="small"
              icon={ClipboardCheck}
              dialog={(close) => <EvaluationDialog onClose={close} />}
            >
              Full evaluation
            </Button>
          </Scorecard>
        </InTurn>
        <InTurn record={record}>
          <Diagnosis brief={selecting && !narrow} />
          {!narrow && <Selected />}
        </InTurn>
      </Rail>
    </>
  );
}
