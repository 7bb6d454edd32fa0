/** Workers that are started on demand, watched, and replaced when they crash or hang. */
import { Peer, type Message, type Service } from './peer.ts';
import { WorkerError } from '../../support/errors.ts';

const TICK_MS = 1000;
/** Before its first heartbeat a worker may still be on its way over a slow network. */
const START_PATIENCE_MS = 120_000;

/** Measures silence in ticks of a timer, so that a sleeping laptop is not taken for a hang. */
export class Watchdog {
  readonly #timer: ReturnType<typeof setInterval>;
  #leftMs = Infinity;

  constructor(onSilence: () => void) {
    let tickedAt = performance.now();
    this.#timer = setInterval(() => {
      this.#leftMs -= Math.min(performance.now() - tickedAt, 5 * TICK_MS);
      tickedAt = performance.now();
      if (this.#leftMs < 0) onSilence();
    }, TICK_MS);
  }

  expectWithin(milliseconds: number): void {
    this.#leftMs = milliseconds;
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}

export function crashOf(name: string, event: Event): WorkerError {
  const cause = event instanceof ErrorEvent && event.message ? ` (${event.message})` : '';
  return new WorkerError(`The ${name} crashed${cause}.`);
}

export interface Supervision<Host> {
  /** What messages call it. */
  name: string;
  spawn(): Worker;
  host: Host;
  onStop?(reason: Error): void;
}

interface Running<Remote extends Service<Remote>> {
  worker: Worker;
  peer: Peer<Remote>;
  watchdog: Watchdog;
}

export class Supervised<Remote extends Service<Remote>, Host extends Service<Host>> {
  readonly #supervision: Supervision<Host>;
  #current: Running<Remote> | null = null;
  /** What looked like a hang may have been a slow machine, so each one buys more patience. */
  #leniency = 1;

  constructor(supervision: Supervision<Host>) {
    this.#supervision = supervision;
  }

  /** Starts the worker if there is none. */
  get peer(): Peer<Remote> {
    return (this.#current ?? this.#start()).peer;
  }

  /** Its calls fail with `reason`. Given a peer, this stops nothing but that peer's worker. */
  stop(reason: Error, peer?: Peer<Remote>): void {
    const current = this.#current;
    if (!current || (peer && current.peer !== peer)) return;
    this.#current = null;
    current.watchdog.stop();
    current.worker.terminate();
    current.peer.close(reason);
    this.#supervision.onStop?.(reason);
  }

  #start(): Running<Remote> {
    const { name, spawn, host } = this.#supervision;
    const worker = spawn();
    const peer = new Peer<Remote>(worker);
    peer.serve(host);

    let patienceMs = START_PATIENCE_MS;
    const watchdog = new Watchdog(() => {
      this.#leniency *= 2;
      this.stop(new WorkerError(`The ${name} stopped answering.`), peer);
    });
    watchdog.expectWithin(patienceMs);
    worker.addEventListener('message', ({ data: message }: MessageEvent<Message>) => {
      if (message.type === 'alive') patienceMs = message.patienceMs;
      watchdog.expectWithin(patienceMs * this.#leniency);
    });
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.stop(crashOf(name, event), peer);
    });
    return (this.#current = { worker, peer, watchdog });
  }
}
