/** A sentence in a target style, kept up to date as the user types and the model learns. */
import { studio } from '../../../studio/studio.ts';
import type { StyleTarget } from '../../../engine/rewrite.ts';
import { useAsync, type Outcome } from '../../kit/index.ts';
import { useScene } from '../scene.ts';
import { useView } from '../view.ts';

const TYPING_PAUSE_MS = 120;

interface Rewrite {
  source: string;
  text: string;
  step: number;
}

/** From the frame at the playhead if it holds this very rewrite, or else from the newest weights. */
export function useRewrite(source: string, target: StyleTarget | null): Outcome<Rewrite> {
  const { record, sample, frame, newest, retrieves } = useScene();
  const recorded = frame?.rewrites.find(
    ({ sentence, to }) =>
      sample[sentence].text === source && target?.kind === 'style' && target.style === to,
  );
  const past = frame && recorded && { source, text: recorded.text, step: frame.step };

  // Retrieval encodes thousands of sentences, so it waits to be asked, and for the last frame.
  const touched = useView((view) => view.mix !== null);
  const wanted = newest && source && target && (retrieves ? touched : !past || frame === newest);
  const moment = retrieves ? newest?.step === record.settings.steps : newest?.step;
  const live = useAsync(
    wanted ? JSON.stringify([record.id, moment, source, target]) : null,
    async () => {
      const [text] = await studio.rewrite(record.id, [source], target!);
      return { source, text, step: newest!.step };
    },
    TYPING_PAUSE_MS,
  );
  return past && !live.value && !live.error ? { value: past, pending: false } : live;
}
