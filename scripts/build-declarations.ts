/** Writes the library's declarations. They name no other package, so a user needs none. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { aboutSetting, SETTING_KEYS, settingsSchema } from '../src/methods/settings.ts';

const TSC = 'node_modules/typescript/bin/tsc';
const IMPORT = /(?<=from |import\()['"]([^'"]+)['"]/g;

/** In the source this type is inferred by zod. Spelt out, each setting also shows its help in an editor. */
function settingsDeclaration(): string {
  const fields = SETTING_KEYS.map((key) => {
    const { type, enum: choices } = z.toJSONSchema(settingsSchema.shape[key]);
    const values = choices?.map((choice) => `'${choice}'`).join(' | ');
    const name = type === 'integer' ? 'number' : type;
    return `    /** ${aboutSetting(key).help} */\n    ${key}?: ${values ?? name};\n`;
  });
  return `export interface SettingChanges {\n${fields.join('')}}\n`;
}

export function buildDeclarations(folder: string): void {
  const all = mkdtempSync(join(tmpdir(), 'unbraid-types-'));
  try {
    const flags = '--noEmit false --declaration --emitDeclarationOnly --noCheck --rootDir .';
    execFileSync(process.execPath, [TSC, ...flags.split(' '), '--outDir', all], {
      stdio: [0, 2, 2],
    });
    writeFileSync(join(all, 'src/methods/settings.d.ts'), settingsDeclaration());

    rmSync(folder, { recursive: true, force: true });
    const reached = new Set(['index.d.ts']);
    for (const file of reached) {
      const text = readFileSync(join(all, 'src', file), 'utf8').replace(IMPORT, (_, path) => {
        if (!path.startsWith('.')) throw new Error(`The library's ${file} needs ${path}.`);
        reached.add(join(dirname(file), path.replace(/\.ts$/, '.d.ts')));
        return `'${path.replace(/\.ts$/, '.js')}'`;
      });
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), text);
    }
  } finally {
    rmSync(all, { recursive: true });
  }
}
