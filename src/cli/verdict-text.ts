/** A verdict for a terminal, with its next step as a command that can be pasted. */
import type { Action, Verdict } from '../evaluation/report.ts';

export function verdictLines({ title, reasons, next }: Verdict, path: string): string[] {
  return [
    title,
    ...reasons.map((reason) => `  ${reason}`),
    `Next: ${next.advice}`,
    ...(next.action
      ? [`  ${['unbraid', ...argumentsFor(next.action, path)].map(forShell).join(' ')}`]
      : []),
  ];
}

export function argumentsFor(action: Action, path: string): string[] {
  const out = ['--out', path.replace(/(?=\.[^./\\]*$)|$/, '-next')];
  if (action.kind === 'resume') return ['train', '--resume', path, '--out', path];
  if (action.kind === 'preset') return ['train', '--fork', path, '--preset', action.preset, ...out];
  if (action.kind === 'evaluate') {
    return [
      'evaluate',
      path,
      ...('judge' in action.options ? ['--judge'] : ['--split', action.options.split]),
    ];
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
