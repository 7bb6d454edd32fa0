/** Numbers and lists as messages write them. */

export const figure = (amount: number): string => amount.toLocaleString('en');

/** Only none is 0%, and only all is 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.0005) return 'under 0.1%';
  if (share < 1 && share >= 0.9995) return 'over 99.9%';
  return `${(100 * share).toFixed((share > 0 && share < 0.1) || (share < 1 && share >= 0.995) ? 1 : 0)}%`;
}

export const counted = (amount: number, noun: string): string =>
  `${figure(amount)} ${noun}${amount === 1 ? '' : 's'}`;

/** "a, b and c", or "a, b, c and 9 more". */
export function listed(items: readonly string[], most = 6): string {
  const rest = items.length - most;
  const shown = rest > 0 ? [...items.slice(0, most), `${figure(rest)} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}

export const quoted = (text: string): string =>
  JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text);

/** A cause such as "storage is full", made fit to stand alone. */
export function sentence(cause: string): string {
  return cause.charAt(0).toUpperCase() + cause.slice(1) + (/[.!?]$/.test(cause) ? '' : '.');
}
