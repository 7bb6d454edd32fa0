/** What the commands that open a run file share. */
import { Option, type Command } from 'commander';
import type { RecoveringRun } from '../engine/recovering.ts';
import { wholeNumber, type BackendFlags } from '../support/node/flags.ts';

export function runCommand(program: Command, name: string, description: string): Command {
  return program.command(name).description(description).argument('<run>', 'a run file');
}

export function beamFlag(): Option {
  const help = "candidates kept while writing (default: the run's)";
  return new Option('--beam <n>', help).argParser(wholeNumber(1, 16));
}

export async function openRun(
  path: string,
  { backend, threads }: BackendFlags,
): Promise<RecoveringRun> {
  return (await import('../engine/on-disk.ts')).openRunFile(path, { backend, threads });
}
