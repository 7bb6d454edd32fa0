/** A run as a folder that PyTorch loads: its weights, and the Python beside its method's TypeScript. */
import PYTHON from '../../generated/python.json' with { type: 'json' };
import type { Files } from '../../support/files.ts';
import { toJsonBytes } from '../../support/json.ts';
import { writeSafetensors } from '../../support/safetensors.ts';
import type { Checkpoint, RunRecord } from '../record.ts';

const IMPORT = /^(?:from|import) (\w+)/gm;
const PACKAGES = ['regex', 'safetensors', 'torch', 'transformers'];

export function pytorchFiles(
  { preset, settings, corpus, ownLosses }: RunRecord,
  { step, method: { weights, vocabulary, counters }, pins = {} }: Checkpoint,
): Files {
  const sources: Record<string, string> = PYTHON;
  const code = new Map([['model.py', sources[`methods/${settings.method}/model.py`]]]);
  const needed = new Set(['numpy']);
  for (const text of code.values()) {
    for (const [, module] of text.matchAll(IMPORT)) {
      const path = Object.keys(sources).find((own) => own.endsWith(`/${module}.py`));
      if (path) code.set(`${module}.py`, sources[path]);
      if (PACKAGES.includes(module)) needed.add(module);
    }
  }
  const commits = Object.fromEntries(Object.entries(pins).map(([name, pin]) => [name, pin.commit]));
  const { styles } = corpus;
  return {
    ...Object.fromEntries(code),
    'model.safetensors': writeSafetensors(weights),
    'run.json': toJsonBytes(
      { preset, step, styles, settings, ownLosses, commits, counters, vocabulary },
      2,
    ),
    'requirements.txt': `${[...needed].toSorted().join('\n')}\n`,
  };
}
