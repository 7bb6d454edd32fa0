/** Results go to standard output; progress, warnings and failures go to standard error. */
import { once } from 'node:events';
import { DeviceError, DivergenceError, InputError } from '../errors.ts';
import type { Progress } from '../progress.ts';

/** In a log file a status cannot overwrite the one before it, so it is written less often. */
const STATUS_INTERVAL_MS = process.stderr.isTTY ? 100 : 10_000;
const CLEAR_LINE = '\r\u001b[K';

// Work goes on when its progress has no reader any more: a closed pipe, or a closed terminal.
process.stderr.on('error', () => {});

let statusShownAt = -Infinity;
let statusOnScreen = false;

/** Writes a line of results, waiting for a slow reader rather than buffering without end. */
export async function print(line: string): Promise<void> {
  clearStatus();
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
}

export function tell(message: string): void {
  clearStatus();
  process.stderr.write(`${message}\n`);
}

/** A line that the next one replaces. */
export function showStatus(status: string): void {
  if (performance.now() - statusShownAt < STATUS_INTERVAL_MS) return;
  statusShownAt = performance.now();
  if (!process.stderr.isTTY) return tell(status);
  process.stderr.write(CLEAR_LINE + status.slice(0, (process.stderr.columns || 80) - 1));
  statusOnScreen = true;
}

export function showProgress({ task, done, total }: Progress): void {
  showStatus(total > 0 ? `${task}: ${Math.floor((100 * done) / total)}%` : task);
}

function clearStatus(): void {
  if (statusOnScreen) process.stderr.write(CLEAR_LINE);
  statusOnScreen = false;
}

/** A failure with a known cause gets its message alone. Anything else is a bug, and gets a trace. */
export function reportFailure(error: unknown): void {
  const known = [InputError, DeviceError, DivergenceError].some((kind) => error instanceof kind);
  if (!(error instanceof Error)) tell(`unbraid: ${String(error)}`);
  else tell(`unbraid: ${known || 'syscall' in error ? error.message : error.stack}`);
  process.exitCode = 1;
}
