/** The entry point of the bundle that bundle.ts makes. */
import { fileURLToPath } from 'node:url';
import { benchCommand, type Flags, runBench } from './command.ts';
import { nodeHost } from './hosts/process.ts';

const beside = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

const flags = benchCommand().parse().opts<Flags>();
process.exitCode = await runBench(flags, nodeHost(beside('child.js')), beside('pytorch.py'));
