/** What can happen to a run in the page, and what each event makes of it. Nothing here has effects. */
import type { Frame, SampleSentence } from '../evaluation/frame.ts';
import type { StoredRun } from '../storage/database.ts';
import { hasText, upTo, withFrame, withLosses } from '../storage/history.ts';
import type { History } from '../storage/record.ts';
import type { Progress } from '../support/progress.ts';
import type { RunStatus, RunView } from './state.ts';
import type { Advance } from './trainer/service.ts';

/** The parts of a run's row that the page sets. The rest come with checkpoints. */
export type Marks = Partial<Pick<StoredRun, 'record' | 'queuedAt' | 'playing' | 'failure'>>;

export type RunEvent =
  // From storage
  | { type: 'listed'; row: StoredRun; watched: boolean }
  | { type: 'historyRead'; history: History }
  | { type: 'checkpointRead'; step: number }
  | { type: 'saved'; step: number; savedAt: number | null }
  | { type: 'rowRefused' }
  | { type: 'checkpointRefused'; step: number }
  // From the page
  | { type: 'marked'; marks: Marks }
  | { type: 'watched'; watched: boolean }
  | { type: 'preparing' | 'training' | 'stopped' | 'rolledBack' }
  | { type: 'reported'; reports: RunView['reports'] }
  // From the workers, or from those of the tab that writes the run
  | { type: 'progressed'; progress: Progress }
  | { type: 'opened'; nextPhase: string | null; sample: SampleSentence[] }
  | { type: 'closed' }
  | { type: 'advanced'; advance: Advance }
  | { type: 'measured'; frame: Frame; sample: SampleSentence[] };

export function viewOf(row: StoredRun, watched: boolean): RunView {
  const idle = { activity: null, nextPhase: null, progress: null, secondsLeft: null };
  const unread = { history: null, reports: {} };
  return withStatus({
    ...row,
    ...idle,
    ...unread,
    watched,
    checkpointStep: row.step,
    refused: null,
  });
}

export function applyEvent(run: RunView, event: RunEvent): RunView {
  return withStatus({ ...run, ...changesOf(run, event) });
}

export function isFinished({ step, record }: Pick<RunView, 'step' | 'record'>): boolean {
  return step >= record.settings.steps;
}

/** True of a run that is new, or was trained without frames, or whose tab closed too soon. */
export function lacksFrame({ history, step }: RunView): boolean {
  return history?.frames.at(-1)?.step !== step;
}

function withStatus(run: Omit<RunView, 'status'>): RunView {
  const status = statusOf(run);
  const moving = status === 'training' || status === 'watching';
  return { ...run, status, secondsLeft: moving ? run.secondsLeft : null };
}

function statusOf(run: Omit<RunView, 'status'>): RunStatus {
  if (run.watched) return 'watching';
  if (run.activity) return run.activity;
  if (run.failure !== null) return 'failed';
  if (isFinished(run)) return 'finished';
  return run.queuedAt === null ? 'paused' : 'queued';
}

function changesOf(run: RunView, event: RunEvent): Partial<RunView> {
  const { history } = run;
  switch (event.type) {
    case 'listed': {
      const { record, queuedAt, playing, savedAt, failure, step, losses } = event.row;
      const { watched } = event;
      const listed = { record, queuedAt, playing, savedAt, watched, checkpointStep: step };
      // The writer's reports are ahead of its row.
      if (watched) return listed;
      if (savedAt === run.savedAt && step === run.step) return { ...listed, failure };
      return { ...listed, failure, step, losses, nextPhase: null, history: null };
    }
    case 'historyRead':
      // Frames are stored as they are made, so some may be of steps that were never saved.
      return { history: history ?? (run.watched ? event.history : upTo(event.history, run.step)) };
    case 'checkpointRead':
      return { checkpointStep: event.step };
    case 'saved':
      return { checkpointStep: event.step, savedAt: event.savedAt, refused: null };
    case 'rowRefused':
      return { refused: 'row' };
    case 'checkpointRefused':
      return { checkpointStep: event.step, refused: 'checkpoint' };

    case 'marked':
      return event.marks;
    case 'watched':
      return { watched: event.watched };
    case 'preparing':
    case 'training':
      return { activity: event.type };
    case 'stopped':
      return { activity: null };
    case 'rolledBack': {
      if (run.watched || run.step === run.checkpointStep) return {};
      const kept = history && upTo(history, run.checkpointStep);
      return { step: run.checkpointStep, history: kept, losses: kept?.losses.at(-1)?.losses ?? {} };
    }
    case 'reported':
      return { reports: { ...run.reports, ...event.reports } };

    case 'progressed':
      return { progress: event.progress };
    case 'opened': {
      const { nextPhase, sample } = event;
      const withText = history && !hasText(history) ? { ...history, sample } : history;
      return { nextPhase, progress: null, history: withText };
    }
    case 'closed':
      return { nextPhase: null, progress: null };
    case 'advanced': {
      const { step, nextPhase, secondsLeft, points } = event.advance;
      const losses = event.advance.losses ?? points.at(-1)?.losses ?? run.losses;
      const longer = history && points.reduce(withLosses, history);
      return { step, nextPhase, secondsLeft, losses, progress: null, history: longer };
    }
    case 'measured': {
      if (!history) return {};
      const sample = history.sample.length > 0 ? history.sample : event.sample;
      return { history: withFrame({ ...history, sample }, event.frame) };
    }
  }
}
