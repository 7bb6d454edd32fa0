/** Compiles the kernels of the probes and maps into src/generated/analysis.ts. */
import { mkdirSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const FLAGS = '-O3 --converge --runtime stub --enable simd --use abort= --outFile analysis.wasm';

let binary = '';
const { error, stderr } = await asc.main(['src/math/simd/kernels.as.ts', ...FLAGS.split(' ')], {
  writeFile: (_, contents) => void (binary = Buffer.from(contents).toString('base64')),
});
if (error) throw new Error(`The analysis kernels do not compile.\n${stderr.toString()}`);
mkdirSync('src/generated', { recursive: true });
writeFileSync(
  'src/generated/analysis.ts',
  `// Made by scripts/build-analysis.ts.\nexport const KERNELS: string = '${binary}';\n`,
);
