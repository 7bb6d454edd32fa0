/**
 * Makes every GPU error fatal. WebGPU answers an invalid command by dropping its whole submit, which
 * leaves zeros or stale values in unrelated tensors, so after one error nothing can be believed.
 */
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
  #announce: (error: DeviceError) => void = () => {};
  #failure: DeviceError | null = null;
  #inspected: Promise<unknown> = Promise.resolve();

  constructor(device: GPUDevice) {
    this.#device = device;
    this.failed = new Promise((resolve) => (this.#announce = resolve));
    void device.lost.then(({ message }) => this.#fail('The GPU was lost', message));
    device.onuncapturederror = ({ error }) => this.#fail('The GPU failed', error.message);
    this.#openScopes();
  }

  throwIfFailed(): void {
    if (this.#failure) throw this.#failure;
  }

  /**
   * Waits for `work`, and rejects if anything sent to the device so far has failed. The error event
   * could come after a read has been believed; an error scope cannot.
   */
  async vouchFor(work: Promise<unknown>): Promise<void> {
    // Innermost first: running out of memory goes on to make later commands invalid.
    const verdicts = SCOPES.toReversed().map(([, what]) =>
      this.#device.popErrorScope().then((error) => error && this.#fail(what, error.message)),
    );
    this.#openScopes();
    this.#inspected = Promise.allSettled([this.#inspected, ...verdicts]).then(() => {});
    const [outcome] = await Promise.allSettled([work, this.#inspected]);
    if (outcome.status === 'rejected')
      this.#fail('The GPU was lost', outcome.reason?.message ?? '');
    this.throwIfFailed();
  }

  #openScopes(): void {
    for (const [filter] of SCOPES) this.#device.pushErrorScope(filter);
  }

  #fail(what: string, details: string): void {
    const [firstLine] = details.trim().split('\n');
    this.#failure ??= new DeviceError(firstLine ? `${what}: ${firstLine}` : `${what}.`, {
      cause: details,
    });
    this.#announce(this.#failure);
  }
}
