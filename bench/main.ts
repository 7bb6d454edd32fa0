/** `npm run bench`. */
import { benchCommand, type Flags, runBench } from './command.ts';
import { chromiumHost } from './hosts/chromium.ts';
import { nodeHost } from './hosts/process.ts';

const flags = benchCommand()
  .option('--node', 'run under Node, with WebGPU from Dawn, and not in Chromium')
  .parse()
  .opts<Flags & { node?: boolean }>();
const host = flags.node ? nodeHost('bench/hosts/child.ts') : await chromiumHost();
process.exitCode = await runBench(flags, host, 'bench/engines/pytorch.py');
