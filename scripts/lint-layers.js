// A lint rule that holds the order of src's folders, for every kind of import, types included.
import { dirname, relative, resolve, sep } from 'node:path';

/** From the bottom up. docs/architecture.md says what each is for. */
const LAYERS = [
  'generated',
  'support',
  'compute',
  'math',
  'text',
  'corpus',
  'models',
  'methods',
  'evaluation',
  'storage',
  'engine',
  'cli',
  'studio',
  'ui',
  'library',
  'index.ts',
];

/** Packages that only some folders may know. */
const CONFINED = [
  { name: /^react\b/, to: /^ui\// },
  { name: /^@tensorflow\//, to: /^(compute|models|methods|evaluation\/judges)\// },
  { name: /^node:/, to: /^(cli|(storage|support)\/node)\// },
];

const SOURCE = resolve(import.meta.dirname, '../src');
const inSource = (path) => relative(SOURCE, path).replaceAll(sep, '/');
const folderOf = (path) => inSource(path).split('/')[0];

function faultOf(file, specifier) {
  const own = folderOf(file);
  if (!LAYERS.includes(own)) return `src/${own} has no place in scripts/lint-layers.js.`;
  if (!specifier.startsWith('.')) {
    const barred = CONFINED.some(
      ({ name, to }) => name.test(specifier) && !to.test(inSource(file)),
    );
    return barred && `src/${inSource(file)} may not know ${specifier}.`;
  }
  const other = folderOf(resolve(dirname(file), specifier));
  return LAYERS.indexOf(other) > LAYERS.indexOf(own) && `src/${other} is above src/${own}.`;
}

const layers = {
  create(context) {
    const check = ({ source }) => {
      const message = typeof source?.value === 'string' && faultOf(context.filename, source.value);
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      TSImportType: (node) => node.source?.value?.startsWith('.') && check(node),
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};

export default { meta: { name: 'unbraid' }, rules: { layers } };
