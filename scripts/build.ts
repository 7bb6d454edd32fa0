/** Builds the static site into dist/site, and the command line into dist/cli. */
import { build } from 'vite';
import { buildCommandLine } from './build-cli.ts';

await build({ logLevel: 'warn' });
await buildCommandLine('dist/cli');
