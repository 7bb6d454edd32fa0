/** Numbers in words that read the same on every screen. */

const COUNT = new Intl.NumberFormat('en-GB');
const PRECISE = new Intl.NumberFormat('en-GB', { maximumSignificantDigits: 4 });

export function formatCount(count: number): string {
  return COUNT.format(count);
}

/** To `decimals` places if given; otherwise whole numbers in full and others to four figures. */
export function formatNumber(value: number | null | undefined, decimals?: number): string {
  if (typeof value !== 'number' || Number.isNaN(value)) return '–';
  if (decimals !== undefined) return value.toFixed(decimals).replace(/^-(?=[0.]+$)/, '');
  return (Number.isInteger(value) ? COUNT : PRECISE).format(value);
}

/** "1 run", "1,200 steps". */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatDuration(seconds: number): string {
  const whole = Math.max(1, Math.round(seconds));
  if (whole < 60) return `${whole} s`;
  if (whole < 600) return `${Math.floor(whole / 60)} min${whole % 60 ? ` ${whole % 60} s` : ''}`;
  const minutes = Math.round(whole / 60);
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ''}`;
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const amount = bytes / 1000 ** power;
  return `${amount.toFixed(power > 0 && amount < 10 ? 1 : 0)} ${units[power]}`;
}

export function capitalised(name: string): string {
  // A name with a capital of its own, such as chrF, stays as it is spelt.
  return /^\p{Ll}+\p{Lu}/u.test(name) ? name : name.charAt(0).toUpperCase() + name.slice(1);
}
