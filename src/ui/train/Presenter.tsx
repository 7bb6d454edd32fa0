/** The maps and the mixer alone, in large type, worked from the keyboard or a clicker. */
import type { ReactNode } from 'react';
import type { RunView } from '../../studio/state.ts';
import { studioStore } from '../../studio/studio.ts';
import type { RunRecord } from '../../storage/record.ts';
import { stopPresenting } from '../shell/presenting.ts';
import { selectedRun } from '../useStudio.ts';
import { InTurn } from './InTurn.tsx';
import { Maps } from './maps/Maps.tsx';
import { MarkingWords } from './maps/MarkingWords.tsx';
import { SelectedPair } from './maps/Selected.tsx';
import { Mixer } from './mixer/Mixer.tsx';
import { shiftFrames, takeStep, togglePlay } from './playback.ts';
import { Shortcuts } from './Shortcuts.tsx';
import { Transport } from './Transport.tsx';
import { useView } from './view.ts';

/** Through the frames that there are, and then on into training. */
function forward(run: RunView): void {
  if (useView.getState().playhead !== null) shiftFrames(1);
  else if (run.status === 'paused') takeStep(run);
}

const withRun = (act: (run: RunView) => void) => (): void => {
  const run = selectedRun(studioStore.getState());
  if (run) act(run);
};

const KEYS = { play: withRun(togglePlay), forward: withRun(forward), leave: stopPresenting };

export function Presenter({ record }: { record: RunRecord }): ReactNode {
  const selecting = useView((view) => view.selected !== null);
  return (
    <div className="stage stack presenter" data-selecting={selecting || undefined}>
      <h1 className="visually-hidden">Presenting {record.name}</h1>
      <Transport />
      <InTurn record={record}>
        <Maps withScores>
          <MarkingWords />
          <SelectedPair />
        </Maps>
      </InTurn>
      <section className="card" aria-label="Mixer">
        <InTurn record={record}>
          <Mixer />
        </InTurn>
      </section>
      <Shortcuts {...KEYS} />
    </div>
  );
}
