/** One run: transport, maps, bench and curves, with its scores at the right. */
import { Gauge } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { RunRecord } from '../../training/record.ts';
import { usePresenting } from '../shell/presenting.ts';
import { Bench } from './Bench.tsx';
import { Curves } from './Curves.tsx';
import { Maps } from './maps/Maps.tsx';
import { Selected } from './maps/Selected.tsx';
import { useReplay } from './playback.ts';
import { Presenter } from './Presenter.tsx';
import { Rail, useNarrow } from './Rail.tsx';
import { useScene, type Scene } from './scene.ts';
import { Diagnosis } from './scores/Diagnosis.tsx';
import { Scorecard } from './scores/Scorecard.tsx';
import { Transport } from './Transport.tsx';
import { useView } from './view.ts';
import './stage.css';

export default function RunStage({ record }: { record: RunRecord }): ReactNode {
  return <Stage scene={useScene(record)} />;
}

const Stage = memo(function Stage({ scene }: { scene: Scene }): ReactNode {
  const expanded = useView((view) => view.expanded);
  const tab = useView((view) => view.tab);
  const selecting = useView((view) => view.selected !== null);
  const narrow = useNarrow();
  const presenting = usePresenting();
  useReplay();

  if (presenting) return <Presenter scene={scene} />;
  return (
    <>
      <div className="stage" data-tab={tab} data-expanded={expanded || undefined}>
        <h1 className="visually-hidden">{scene.record.name}</h1>
        <Transport />
        {!expanded && <Maps scene={scene} withScores={narrow} />}
        {!expanded && narrow && <Selected scene={scene} />}
        <Bench scene={scene} />
        {!expanded && <Curves scene={scene} />}
      </div>
      <Rail side="right" label="Scores" icon={Gauge}>
        <Scorecard scene={scene} />
        <Diagnosis scene={scene} brief={selecting && !narrow} />
        {!narrow && <Selected scene={scene} />}
      </Rail>
    </>
  );
});
