/** `unbraid export`. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { SPLITS, type Split } from '../corpus/corpus.ts';
import { withSample } from '../engine/state.ts';
import type { Encoded } from '../models/model.ts';
import { exportFiles } from '../storage/export/index.ts';
import { EXPORT_KINDS, PANELS, type ExportKind, type Panel } from '../storage/export/kinds.ts';
import { vectorFiles } from '../storage/export/vectors.ts';
import { columnsOf, hasText } from '../storage/history.ts';
import { checkDistinct, writeAtomically } from '../storage/node/files.ts';
import { InputError } from '../support/errors.ts';
import { zipOf, type Files } from '../support/files.ts';
import { addBackendFlags, type BackendFlags } from '../support/node/flags.ts';
import { showProgress, tell } from '../support/node/terminal.ts';
import { listed, quoted } from '../support/wording.ts';
import { openRun, runCommand } from './run-flags.ts';

interface Flags extends BackendFlags {
  as: ExportKind;
  out: string;
  panel?: Panel;
  split?: Split;
  withoutText?: boolean;
  overwrite?: boolean;
}

export function register(program: Command): void {
  const command = runCommand(program, 'export', 'write a run as files for other programs')
    .addOption(
      new Option('--as <kind>', 'what to write').choices(EXPORT_KINDS).makeOptionMandatory(),
    )
    .requiredOption('--out <path>', 'a file for html; otherwise a folder, or a file ending in .zip')
    .addOption(
      new Option('--panel <name>', 'for html: what it shows (default: all)').choices(PANELS),
    )
    .addOption(new Option('--split <name>', 'for vectors (default: valid)').choices(SPLITS))
    .option('--without-text', "for html and vectors: leave out the corpus's sentences")
    .option('--overwrite', 'for a folder: replace files of the same names in it')
    .action(exportRun);
  addBackendFlags(command);
}

async function exportRun(path: string, flags: Flags): Promise<void> {
  const { as: kind, out, panel, split } = flags;
  if (panel && kind !== 'html') throw new InputError('--panel is only for --as html.');
  if (split && kind !== 'vectors') throw new InputError('--split is only for --as vectors.');
  await checkDistinct(out, [path], 'the run file');
  const { files, holds } = await filesOf(path, flags);
  if (kind === 'html') await writeAtomically(out, Object.values(files)[0]);
  else if (/\.zip$/i.test(out)) await writeAtomically(out, zipOf(files));
  else await writeFolder(files, flags);
  tell(`Wrote ${out}.${holds ? ` It holds ${holds}, which --without-text leaves out.` : ''}`);
}

/** The user named the folder alone, and may have a model.py of their own in it. */
async function writeFolder(files: Files, { out, overwrite }: Flags): Promise<void> {
  const taken = Object.keys(files).filter((name) => existsSync(join(out, name)));
  if (taken.length > 0 && !overwrite) {
    throw new InputError(
      `${out} already has ${listed(taken)}. Choose another folder, or add --overwrite.`,
    );
  }
  for (const [name, own] of Object.entries(files)) await writeAtomically(join(out, name), own);
}

/** `holds` says what they have of the corpus, if anything. */
async function filesOf(
  path: string,
  flags: Flags,
): Promise<{ files: Files; holds: string | null }> {
  const { as: kind, panel, split, withoutText } = flags;
  const options = { panel, split, withText: !withoutText };
  if (kind === 'vectors') {
    const opened = await openRun(path, flags);
    const encode = (texts: string[]): Promise<Encoded> =>
      opened.use((run) => run.encode(texts, { onProgress: showProgress }));
    return {
      files: await vectorFiles(opened.current.corpus, encode, options),
      holds: withoutText ? null : 'corpus text',
    };
  }
  const saved = await (await import('../engine/on-disk.ts')).loadRun(path);
  const history = withSample(saved.history, saved.corpus);
  const holdsText = kind === 'html' && !withoutText && hasText(history);
  const columns = columnsOf(history).map(quoted);
  const holds = `corpus text${columns.length > 0 ? ` and the cells of ${listed(columns)}` : ''}`;
  const files = await exportFiles({ ...saved, history }, kind, options);
  return { files, holds: holdsText ? holds : null };
}
