/** The scores that are too slow to take live, or that should be taken only on request. */
import { useState, type ReactNode } from 'react';
import type { RunRecord } from '../../../storage/record.ts';
import { Dialog, Tabs } from '../../kit/index.ts';
import { Evaluation } from './Evaluation.tsx';
import { Paraphrases } from './Paraphrases.tsx';

export default function EvaluationDialog({
  record,
  onClose,
}: {
  record: RunRecord;
  onClose: () => void;
}): ReactNode {
  const [tab, setTab] = useState<'scores' | 'paraphrases'>('scores');
  return (
    <Dialog title={`Evaluate ${record.name}`} shape="wide" onClose={onClose}>
      <Tabs
        className="evaluation"
        label="Kind of evaluation"
        value={tab}
        onChange={setTab}
        tabs={[
          { key: 'scores', label: 'Spaces and rewrites', panel: <Evaluation record={record} /> },
          {
            key: 'paraphrases',
            label: 'Paraphrase detection',
            panel: <Paraphrases record={record} />,
          },
        ]}
      />
    </Dialog>
  );
}
