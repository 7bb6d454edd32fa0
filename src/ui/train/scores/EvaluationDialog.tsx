/** The scores that are too slow to take live, or that should be taken only on request. */
import { useState, type ReactNode } from 'react';
import { DEFAULT_EVALUATION } from '../../../evaluation/report.ts';
import { Dialog, Tabs } from '../../kit/index.ts';
import { useScene } from '../scene.ts';
import { Evaluation, type Asked } from './Evaluation.tsx';
import { EveryRewrite } from './EveryRewrite.tsx';
import { Paraphrases } from './Paraphrases.tsx';

export default function EvaluationDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { record } = useScene();
  const [tab, setTab] = useState<'scores' | 'rewrites' | 'paraphrases'>('scores');
  const [asked, setAsked] = useState<Asked>({ options: DEFAULT_EVALUATION, file: null });
  const ask = (changes: Partial<Asked>): void => setAsked((before) => ({ ...before, ...changes }));
  return (
    <Dialog title={`Evaluate ${record.name}`} shape="wide" onClose={onClose}>
      <Tabs
        className="evaluation"
        label="Kind of evaluation"
        value={tab}
        onChange={setTab}
        tabs={[
          {
            key: 'scores',
            label: 'Spaces and rewrites',
            panel: <Evaluation asked={asked} onAsk={ask} onLeave={onClose} />,
          },
          { key: 'rewrites', label: 'Every rewrite', panel: <EveryRewrite /> },
          { key: 'paraphrases', label: 'Paraphrase detection', panel: <Paraphrases /> },
        ]}
      />
    </Dialog>
  );
}
