/** Flags that the command line, the scripts and the benchmarks share. */
import { InvalidArgumentError, Option, type Command } from 'commander';

const BACKENDS = ['auto', 'webgpu', 'wasm'] as const;

export interface BackendFlags {
  backend: (typeof BACKENDS)[number];
  threads?: number;
}

export function addBackendFlags(command: Command): Command {
  return command
    .addOption(new Option('--backend <name>', 'where to compute').choices(BACKENDS).default('auto'))
    .addOption(threadsFlag());
}

export function threadsFlag(): Option {
  const help = 'CPU threads for wasm (default: one a core, up to 8)';
  return new Option('--threads <n>', help).argParser(wholeNumber(1, 64));
}

/** A parser for a flag's value. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const bounds = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number ${bounds}.`);
  };
}
