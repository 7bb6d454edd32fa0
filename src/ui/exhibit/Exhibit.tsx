/** An exported page: the timeline, and the maps, scores and mixer or one of them alone. */
import type { ReactNode } from 'react';
import type { Panel } from '../../storage/export/kinds.ts';
import { columnsOf, hasText } from '../../storage/history.ts';
import { Boundary, formatCount, plural } from '../kit/index.ts';
import { InTurn } from '../train/InTurn.tsx';
import { Maps } from '../train/maps/Maps.tsx';
import { MarkingWords } from '../train/maps/MarkingWords.tsx';
import { SelectedPair } from '../train/maps/Selected.tsx';
import { Mixer } from '../train/mixer/Mixer.tsx';
import { Replay } from '../train/Replay.tsx';
import { Scorecard } from '../train/scores/Scorecard.tsx';
import { selectedRun, useStudio } from '../useStudio.ts';
import '../train/train.css';
import '../train/stage.css';
import './exhibit.css';

export function Exhibit({ panel, hasModel }: { panel: Panel; hasModel: boolean }): ReactNode {
  const run = useStudio(selectedRun)!;
  const shows = (one: Panel): boolean => panel === one || panel === 'all';
  const { name, corpus, ownLosses } = run.record;
  const history = run.history!;
  let holds = hasModel ? 'no sentences, but words of the corpus' : 'no corpus text';
  if (hasText(history)) holds = `corpus text: ${formatCount(history.sample.length)} sentences`;
  const columns = columnsOf(history).length;
  if (columns > 0) holds += `, and ${plural(columns, 'other column')} of their table`;
  return (
    <main className="exhibit" data-panel={panel}>
      <Boundary>
        {panel !== 'mixer' && <Replay run={run} />}
        <InTurn record={run.record}>
          {shows('maps') && (
            <Maps withScores={panel === 'maps'}>
              <MarkingWords />
              <SelectedPair hasMixer={hasModel && shows('mixer')} />
            </Maps>
          )}
          {shows('scores') && <Scorecard />}
          {shows('mixer') && hasModel && (
            <section className="exhibit-mixer card" aria-label="Mixer">
              <Mixer />
            </section>
          )}
        </InTurn>
      </Boundary>
      <footer className="row small muted">
        <h1 className="truncate">
          <bdi>{name}</bdi>, trained in Unbraid on <bdi>{corpus.name}</bdi>
          {ownLosses && `, with added losses: ${ownLosses.join(', ')}`}
        </h1>
        <span className="push">This page holds {holds}.</span>
      </footer>
    </main>
  );
}
