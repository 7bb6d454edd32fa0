/** The benchmark's command line, the same in a checkout and in the bundle. */
import { Command, InvalidArgumentError } from 'commander';
import { availableParallelism } from 'node:os';
import { wholeNumber } from '../src/support/node/flags.ts';
import type { Entry, Host, Lane, Row } from './entry.ts';
import { findPyTorch, processLane } from './hosts/process.ts';
import { BACKENDS, ENGINES, type BackendName, type EngineName } from './names.ts';
import { race } from './race.ts';
import { describeMachine, tableOf } from './table.ts';
import { type WorkloadName, WORKLOADS } from './workloads/index.ts';

export interface Flags {
  workload: WorkloadName[];
  engine: EngineName[];
  backend: BackendName[];
  threads: number;
  json?: boolean;
  check?: boolean;
}

/** Engines on the processor race each other, and so do those on the GPU. */
const HEATS: BackendName[][] = [['wasm', 'native'], ['webgpu']];

export function benchCommand(): Command {
  const command = new Command('bench').description('Times Unbraid against other engines.');
  const addList = (name: string, all: readonly string[], usual = all): void => {
    const parse = (text: string): readonly string[] => {
      const names = text === 'all' ? all : text.split(',');
      if (names.every((one) => all.includes(one))) return [...new Set(names)];
      throw new InvalidArgumentError(`Choose "all", or from ${all.join(', ')}.`);
    };
    command.option(`--${name} <names>`, `"all", or some of ${all}`, parse, usual);
  };
  addList('workload', Object.keys(WORKLOADS), ['standard', 'classroom']);
  addList('engine', ENGINES);
  addList('backend', BACKENDS);
  const cores = Math.min(8, availableParallelism());
  return command
    .option('--threads <n>', 'for every engine on the processor', wholeNumber(1, 64), cores)
    .option('--check', "first run the kernel tests, under Node, on each of Unbraid's backends")
    .option('--json', 'print an array of rows');
}

async function raceAll(flags: Flags, host: Host, pythonLane: string): Promise<Row[]> {
  const wantsPython = flags.engine.includes('pytorch') && flags.backend.includes('native');
  const python = wantsPython && findPyTorch();
  if (python === undefined) {
    console.error('PyTorch is left out. Put a Python that has it on PATH, or in UNBRAID_PYTHON.');
  }
  const exists = (engine: EngineName, backend: BackendName): boolean =>
    engine === 'pytorch'
      ? backend === 'native' && Boolean(python)
      : backend !== 'native' && host.runs({ engine, backend });
  const openLane = async (entry: Entry): Promise<Lane> =>
    python && entry.engine === 'pytorch' ? processLane(python, [pythonLane]) : host.openLane(entry);

  const rows: Row[] = [];
  for (const name of flags.workload) {
    const engines = WORKLOADS[name].engines.filter((engine) => flags.engine.includes(engine));
    const workload = await WORKLOADS[name].make();
    for (const heat of HEATS) {
      const entries = heat
        .filter((backend) => flags.backend.includes(backend))
        .flatMap((backend) =>
          engines
            .filter((engine) => exists(engine, backend))
            .map((engine) => ({ engine, backend, workload, threads: flags.threads })),
        );
      if (entries.length === 0) continue;
      console.error(`${name}: ${entries.map((e) => `${e.engine} (${e.backend})`).join(', ')}`);
      rows.push(...(await race(entries, openLane)));
    }
  }
  return rows;
}

/** Gives the exit status. `pythonLane` is the path of pytorch.py. */
export async function runBench(flags: Flags, host: Host, pythonLane: string): Promise<number> {
  try {
    if (flags.check) {
      const { checkKernels } = await import('./check.ts');
      if (!(await checkKernels(flags.backend.filter((name) => name !== 'native')))) return 1;
    }
    const rows = await raceAll(flags, host, pythonLane);
    if (flags.json) console.log(JSON.stringify(rows, null, 2));
    else if (rows.length > 0) console.log(`${describeMachine()}; ${host.name}\n\n${tableOf(rows)}`);
    if (rows.length === 0) console.error('No engine here runs that workload on that backend.');
    return rows.length === 0 || rows.some(({ error }) => error) ? 1 : 0;
  } finally {
    await host.close();
  }
}
