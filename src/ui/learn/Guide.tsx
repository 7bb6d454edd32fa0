/** Stands above the comparison of a guided experiment's runs, and says where to look. */
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useChoice } from '../compare/choice.ts';
import { Card, IconButton } from '../kit/index.ts';
import { EXPERIMENTS, type Experiment } from './guided.ts';
import './learn.css';

export function Guide(): ReactNode {
  const title = useChoice((choice) => choice.experiment);
  const experiment = EXPERIMENTS.find((other) => other.title === title);
  const close = (): void => void useChoice.setState({ experiment: null });
  if (!experiment) return null;
  return (
    <Card
      className="guide"
      title={experiment.title}
      actions={<IconButton size="small" icon={X} label="Close the guide" onClick={close} />}
    >
      <p>{experiment.watch}</p>
      <Finding experiment={experiment} />
    </Card>
  );
}

/** Folded away, so that it does not spoil a prediction. */
export function Finding({ experiment }: { experiment: Experiment }): ReactNode {
  return (
    <details>
      <summary>What we measured</summary>
      <p>{experiment.finding}</p>
    </details>
  );
}
