/** Offers a preset that suits the corpus better than the default does, with what it costs. */
import type { ReactNode } from 'react';
import type { Recommendation } from '../../methods/method.ts';
import { PRESETS } from '../../methods/presets.ts';
import { costOf } from '../../methods/recommendation.ts';
import { browserResources } from '../../storage/browser-resources.ts';
import { attempt, Button, Callout, formatBytes, useAsync } from '../kit/index.ts';
import { choosePreset } from '../setup/draft.ts';
import { useEstimate } from '../setup/useEstimate.ts';
import { setUpOn } from './train-on.ts';

interface RecommendedProps {
  recommendation: Recommendation;
  /** The corpus's id, or a way to store it. Only a stored corpus can be timed. */
  corpus: string | (() => Promise<string | null>);
}

export function Recommended({ recommendation, corpus }: RecommendedProps): ReactNode {
  const { preset, reason } = recommendation;
  const { label } = PRESETS[preset];
  const isStored = typeof corpus === 'string';
  const { value: cost } = useAsync(preset, () =>
    costOf(
      recommendation,
      browserResources(async () => null),
    ),
  );
  const { text: time } = useEstimate(isStored ? [{ corpusId: corpus, preset, changes: {} }] : null);
  const setUp = async (): Promise<void> => {
    const id = isStored ? corpus : await corpus();
    if (!id) return;
    setUpOn(id);
    choosePreset(preset);
  };
  const action = (
    <Button size="small" onClick={() => attempt(setUp)}>
      Set up {label}
    </Button>
  );
  return (
    <Callout actions={action}>
      {reason} The {label} preset should do better.{' '}
      {cost &&
        `It downloads ${formatBytes(cost.downloadBytes)} once, and needs about ${formatBytes(cost.memoryBytes)} of memory. `}
      {time}
    </Callout>
  );
}
