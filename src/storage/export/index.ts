/** The exports that need no open model. vectors.ts has the one that does. */
import type { Files } from '../../support/files.ts';
import type { SavedRun } from '../record.ts';
import type { ExportKind, ExportOptions } from './kinds.ts';
import { weightFiles } from './weights.ts';

export type SavedKind = Exclude<ExportKind, 'vectors'>;

export async function exportFiles(
  run: Omit<SavedRun, 'corpus'>,
  kind: SavedKind,
  options: ExportOptions,
): Promise<Files> {
  if (kind === 'weights') return weightFiles(run.record, run.checkpoint);
  if (kind === 'html') return { 'index.html': (await import('./html.ts')).htmlFile(run, options) };
  return (await import('./pytorch.ts')).pytorchFiles(run.record, run.checkpoint);
}
