/**
 * Makes every GPU error fatal, and a long silence too. WebGPU answers an invalid command by dropping
 * its whole submit, which leaves zeros or stale values in unrelated tensors, so after one error
 * nothing can be believed.
 */
import { whileAwake } from '../../support/deadline.ts';
import { DeviceError } from '../../support/errors.ts';

const SCOPES = [
  ['validation', 'The GPU refused a command'],
  ['internal', 'The GPU driver failed'],
  ['out-of-memory', 'The GPU ran out of memory'],
] as const;

export class Watchdog {
  /** Resolves at the first error. */
  readonly failed: Promise<DeviceError>;
  readonly #device: GPUDevice;
  readonly #patienceMs: number;
  /** How to reject each wait that is under way. */
  readonly #waits = new Set<(error: DeviceError) => void>();
  #announce: (error: DeviceError) => void = () => {};
  #failure: DeviceError | null = null;
  #inspected: Promise<unknown> = Promise.resolve();
  #silentMs = 0;
  #stopCounting = (): void => {};

  /** A device that is waited for, and finishes nothing for `patienceMs`, has failed. */
  constructor(device: GPUDevice, patienceMs: number) {
    this.#device = device;
    this.#patienceMs = patienceMs;
    this.failed = new Promise((resolve) => (this.#announce = resolve));
    void device.lost.then(({ message }) => this.fail('The GPU was lost', message));
    device.onuncapturederror = ({ error }) => this.fail('The GPU failed', error.message);
    this.#openScopes();
  }

  get isWaiting(): boolean {
    return this.#waits.size > 0;
  }

  throwIfFailed(): void {
    if (this.#failure) throw this.#failure;
  }

  /** A submit or a shader is done. */
  readonly noteProgress = (): void => void (this.#silentMs = 0);

  /** Settles as `work` does, or rejects as soon as the device fails or falls silent. */
  waitFor(work: Promise<void>): Promise<void> {
    if (!this.isWaiting) this.#countSilence();
    let abandon: (error: DeviceError) => void;
    return new Promise<void>((resolve, reject) => {
      this.#waits.add((abandon = reject));
      work.then(resolve, reject);
      this.throwIfFailed();
    }).finally(() => {
      this.#waits.delete(abandon);
      if (!this.isWaiting) this.#stopCounting();
    });
  }

  /**
   * Waits for `work`, and rejects if anything sent to the device so far has failed. The error event
   * could come after a read has been believed; an error scope cannot.
   */
  async vouchFor(work: Promise<unknown>): Promise<void> {
    // Innermost first: running out of memory goes on to make later commands invalid.
    const verdicts = SCOPES.toReversed().map(([, what]) =>
      this.#device.popErrorScope().then((error) => error && this.fail(what, error.message)),
    );
    this.#openScopes();
    this.#inspected = Promise.allSettled([this.#inspected, ...verdicts]).then(() => {});
    const [outcome] = await Promise.allSettled([work, this.#inspected]);
    if (outcome.status === 'rejected') this.fail('The GPU was lost', outcome.reason?.message);
    this.throwIfFailed();
  }

  fail(what: string, details = ''): void {
    const [firstLine] = details.trim().split('\n');
    this.#failure ??= new DeviceError(firstLine ? `${what}: ${firstLine}` : `${what}.`, {
      cause: details,
    });
    this.#announce(this.#failure);
    for (const reject of this.#waits) reject(this.#failure);
  }

  #countSilence(): void {
    this.#silentMs = 0;
    this.#stopCounting = whileAwake((passed) => {
      if ((this.#silentMs += passed) < this.#patienceMs) return;
      this.fail(`The GPU did not answer for ${this.#patienceMs / 1000} seconds`);
    });
  }

  #openScopes(): void {
    for (const [filter] of SCOPES) this.#device.pushErrorScope(filter);
  }
}
