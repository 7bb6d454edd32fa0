/** The tabs under the maps, for trying the model out and reading what it does. */
import { Maximize2, Minimize2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount, IconButton, Tabs } from '../kit/index.ts';
import { ModelDiagram } from './ModelDiagram.tsx';
import { Sentences } from './maps/Sentences.tsx';
import { Mixer } from './mixer/Mixer.tsx';
import { SampleRewrites } from './mixer/SampleRewrites.tsx';
import { useFound } from './scene.ts';
import { setView, useView } from './view.ts';

export function Bench(): ReactNode {
  const tab = useView((view) => view.tab);
  const expanded = useView((view) => view.expanded);
  const found = useFound();
  const count = found ? ` (${formatCount(found.length)})` : '';
  return (
    <Tabs
      className="bench card"
      label="Ways to look at the model"
      value={tab}
      // The model needs the maps' room, and hands it back afterwards.
      onChange={(key) =>
        setView({ tab: key, expanded: key === 'model' || (expanded && tab !== 'model') })
      }
      tabs={[
        { key: 'mixer', label: 'Mixer', panel: <Mixer /> },
        { key: 'rewrites', label: 'Rewrites', panel: <SampleRewrites /> },
        { key: 'sentences', label: `Sentences${count}`, panel: <Sentences /> },
        { key: 'model', label: 'Model', panel: <ModelDiagram /> },
      ]}
      actions={
        <IconButton
          size="small"
          icon={expanded ? Minimize2 : Maximize2}
          label={expanded ? 'Show the maps again' : 'Expand this panel'}
          onClick={() => setView({ expanded: !expanded })}
        />
      }
    />
  );
}
