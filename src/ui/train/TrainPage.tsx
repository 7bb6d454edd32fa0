/** The Train page: runs and set-up at the left, then the chosen run, or a welcome. */
import { SlidersHorizontal } from 'lucide-react';
import { lazy, Suspense, useEffect, type ReactNode } from 'react';
import { Boundary, Loading } from '../kit/index.ts';
import { setPresenting, usePresenting } from '../shell/presenting.ts';
import { selectedRun, useStudio } from '../useStudio.ts';
import { Rail } from './Rail.tsx';
import { Runs } from './Runs.tsx';
import { Welcome } from './Welcome.tsx';
import './train.css';

const Setup = lazy(() => import('../setup/Setup.tsx'));
const RunStage = lazy(() => import('./RunStage.tsx'));

export default function TrainPage(): ReactNode {
  const ready = useStudio((state) => state.ready);
  const record = useStudio((state) => selectedRun(state)?.record ?? null);
  const presenting = usePresenting();
  // Without a run there is nothing to present, and no button to leave by.
  useEffect(() => (record ? undefined : setPresenting(false)), [record]);
  useEffect(() => () => setPresenting(false), []);

  if (!ready) return <Loading>Looking for your runs</Loading>;
  return (
    <div className="train" data-showing={record ? 'run' : 'welcome'}>
      {!presenting && (
        <Rail side="left" label="Runs and set-up" icon={SlidersHorizontal}>
          <Runs />
          <div className="train-setup column">
            <h2 className="eyebrow">New run</h2>
            <Suspense fallback={<Loading>Opening the settings</Loading>}>
              <Setup />
            </Suspense>
          </div>
        </Rail>
      )}
      {/* A run that cannot be shown must still be within reach, to be exported or deleted. */}
      <Boundary key={record?.id}>
        <Suspense fallback={<Loading>Opening the run</Loading>}>
          {record ? <RunStage record={record} /> : <Welcome />}
        </Suspense>
      </Boundary>
    </div>
  );
}
