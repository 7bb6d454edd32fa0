// The `unbraid` command of a checkout: sets up what it needs, then runs from source.
import { setUp } from './setup.js';

// npm runs a script in the checkout's folder, but paths are meant from where it was called.
const caller = process.env.npm_lifecycle_event === 'cli' ? process.env.INIT_CWD : process.cwd();
const [command = 'serve'] = process.argv.slice(2);

await setUp({ build: /^(serve$|--port|--no-open)/.test(command) });
const { register } = await import('tsx/esm/api');
register({ tsconfig: false });
process.chdir(caller);
await import('../src/cli/main.ts');
