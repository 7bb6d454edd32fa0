/** Compiles every `*.as.ts` under src/compute into src/generated/kernels.ts. */
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const ROOT = 'src/compute';
const ENTRY = 'kernels.entry.ts';
// A decorated function is not valid TypeScript, so its comment ends in `@inline` instead.
const INLINE_ONE = /@inline \*\/\s+/g;
const INLINE_ALL = /@inline all\b/;
/** A kernel is an exported function that starts with the range of items to work on. */
const KERNEL = /^export function (\w+)\(\s*from: i32,\s*to: i32,([^)]*)\)/gm;

const kernels = readdirSync(ROOT, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.as.ts'))
  .map((file) => `${ROOT}/${file.replaceAll('\\', '/')}`)
  .toSorted()
  .flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(KERNEL)].map(([, name, list]) => ({
      name,
      module: `./${file.slice(0, -'.ts'.length)}`,
      parameters: [...list.matchAll(/(\w+):/g)].map((match) => match[1]),
    })),
  );

function readSource(file: string): string | null {
  if (file === ENTRY) {
    const lines = kernels.map(({ name, module }) => `export { ${name} } from '${module}';`);
    return [`export { useScratch } from './${ROOT}/wasm/matmul.as';`, ...lines].join('\n');
  }
  if (!file.endsWith('.as.ts')) return null;
  const source = readFileSync(file, 'utf8');
  if (INLINE_ALL.test(source)) return source.replaceAll(/^(export )?function/gm, '@inline $&');
  return source.replaceAll(INLINE_ONE, '$&@inline ');
}

async function compile(fma: boolean): Promise<string> {
  let binary = '';
  const flags = [
    '-O3 --runtime stub --noAssert --use abort= --debug --outFile kernels.wasm',
    '--importMemory --noExportMemory --initialMemory 1 --maximumMemory 65536',
    fma ? '--enable simd,relaxed-simd' : '--enable simd',
  ];
  const { error, stderr } = await asc.main([ENTRY, ...flags.join(' ').split(' ')], {
    readFile: readSource,
    writeFile: (_, contents) => void (binary = Buffer.from(contents).toString('base64')),
  });
  if (error) throw new Error(`The kernels do not compile.\n${stderr.toString()}`);
  return binary;
}

const parameters = Object.fromEntries(kernels.map((kernel) => [kernel.name, kernel.parameters]));
const generated = `// Made by scripts/build-kernels.ts.
export const KERNEL_PARAMETERS = ${JSON.stringify(parameters)} as const;
export const WITH_FMA: string = '${await compile(true)}';
export const WITHOUT_FMA: string = '${await compile(false)}';
`;
mkdirSync('src/generated', { recursive: true });
// Renamed into place, so that a process that starts just now never reads half of it.
const draft = `src/generated/kernels.${process.pid}.tmp`;
writeFileSync(draft, generated);
renameSync(draft, 'src/generated/kernels.ts');
