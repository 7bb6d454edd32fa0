/** Lanes that are processes: Python's, and Node's with Dawn. */
import { spawn, spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Host, Lane } from '../entry.ts';

export function processLane(program: string, args: string[]): Lane {
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  // A process that has died is noticed by its silence.
  child.stdin.on('error', () => {});
  return {
    async ask(request) {
      child.stdin.write(`${JSON.stringify(request)}\n`);
      const { value, done } = await replies.next();
      return done ? { error: 'Its process ended.' } : JSON.parse(value);
    },
    close: async () => void child.kill(),
  };
}

/** The first Python that has PyTorch: the one in `UNBRAID_PYTHON`, or on the PATH. */
export function findPyTorch(): string | undefined {
  const probe = 'import importlib.util as u, sys; sys.exit(not u.find_spec("torch"))';
  const named = process.env.UNBRAID_PYTHON;
  return (named ? [named] : ['python3', 'python']).find(
    (python) => spawnSync(python, ['-c', probe]).status === 0,
  );
}

export function nodeHost(child: string): Host {
  return {
    name: `Node ${process.versions.node}`,
    // The peers' wasm threads need a browser, and one thread would not be a fair race.
    runs: ({ engine, backend }) => engine === 'unbraid' || backend === 'webgpu',
    openLane: async ({ backend }) =>
      processLane(process.execPath, [...process.execArgv, child, backend]),
    close: async () => {},
  };
}
