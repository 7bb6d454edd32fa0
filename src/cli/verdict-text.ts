/** A verdict for a terminal, with its next step as a command that can be pasted. */
import type { Action, Verdict } from '../evaluation/report.ts';

/** Each option's words on a command line. */
export type Flags = Record<string, string[]>;

/** `asked` holds the flags of this evaluation, which another one keeps. */
export function verdictLines(
  { title, reasons, next }: Verdict,
  path: string,
  asked: Flags,
): string[] {
  return [
    title,
    ...reasons.map((reason) => `  ${reason}`),
    `Next: ${next.advice}`,
    ...(next.action
      ? [`  ${['unbraid', ...argumentsFor(next.action, path, asked)].map(forShell).join(' ')}`]
      : []),
  ];
}

function argumentsFor(action: Action, path: string, asked: Flags): string[] {
  const out = ['--out', path.replace(/(?=\.[^./\\]*$)|$/, '-next')];
  if (action.kind === 'resume') return ['train', '--resume', path, '--out', path];
  if (action.kind === 'preset') return ['train', '--fork', path, '--preset', action.preset, ...out];
  if (action.kind === 'evaluate') {
    const { options } = action;
    const more =
      'judge' in options ? { judge: ['--judge'] } : { split: ['--split', options.split] };
    return ['evaluate', path, ...Object.values({ ...asked, ...more }).flat()];
  }
  const changes = Object.entries(action.changes).flatMap(([key, value]) => [
    '--set',
    `${key}=${value}`,
  ]);
  return ['train', '--fork', path, '--from-start', ...changes, ...out];
}

function forShell(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
