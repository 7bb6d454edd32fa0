/** What the draft comes to on its corpus, or why it cannot run. */
import { aboutSetting, type Settings } from '../../methods/settings.ts';
import type { RunRequest } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { useAsync } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';
import { readDraft, useDraft } from './draft.ts';

export interface Plan {
  request: RunRequest;
  /** The preset's own settings; null until they are known. */
  base: Settings | null;
  settings: Settings | null;
  problem: string | null;
  /** It has been checked as it now stands, and can run. */
  ready: boolean;
}

export function usePlan(): Plan {
  const started = useStudio((state) => state.ready);
  const { request, wrong } = readDraft(useDraft());
  const unchanged = { ...request, changes: {} };
  const base = useAsync(started ? JSON.stringify(unchanged) : null, () =>
    studio.resolve(unchanged),
  );
  const full = useAsync(started ? JSON.stringify(request) : null, () => studio.resolve(request));

  const labels = wrong.map((key) => aboutSetting(key).label);
  const problem = labels.length > 0 ? `Check ${labels.join(' and ')}.` : (full.error ?? null);
  const resolved = full.value ?? base.value;
  return {
    request,
    base: base.value ?? null,
    settings: resolved ? { ...resolved, ...request.changes } : null,
    problem,
    ready: started && !problem && !full.pending && !base.pending,
  };
}
