/** Workers that are started on demand, watched, and replaced when they crash or hang. */
import { Peer, type Message, type Service } from './peer.ts';
import { WorkerError } from '../../support/errors.ts';

const TICK_MS = 1000;
/** Before its first heartbeat a worker may still be on its way over a slow network. */
const START_PATIENCE_MS = 120_000;

interface Supervision<Host> {
  /** What messages call it. */
  name: string;
  spawn(): Worker;
  host: Host;
  onStop?(reason: Error): void;
}

interface Running<Remote extends Service<Remote>> {
  worker: Worker;
  peer: Peer<Remote>;
  watchdog: ReturnType<typeof setInterval>;
}

export class Supervised<Remote extends Service<Remote>, Host extends Service<Host>> {
  #current: Running<Remote> | null = null;
  /** What looked like a hang may have been a slow machine, so each one buys more patience. */
  #leniency = 1;

  constructor(private readonly supervision: Supervision<Host>) {}

  get isRunning(): boolean {
    return this.#current !== null;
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
    clearInterval(current.watchdog);
    current.worker.terminate();
    current.peer.close(reason);
    this.supervision.onStop?.(reason);
  }

  #start(): Running<Remote> {
    const { name, spawn, host } = this.supervision;
    const worker = spawn();
    const peer = new Peer<Remote>(worker);
    peer.serve(host);

    let patienceMs = START_PATIENCE_MS;
    let silentMs = 0;
    let tickedAt = performance.now();
    // Silence is counted in ticks, so that a sleeping laptop is not taken for a hang.
    const watchdog = setInterval(() => {
      silentMs += Math.min(performance.now() - tickedAt, 5 * TICK_MS);
      tickedAt = performance.now();
      if (silentMs <= patienceMs * this.#leniency) return;
      this.#leniency *= 2;
      this.stop(new WorkerError(`The ${name} stopped answering.`), peer);
    }, TICK_MS);
    worker.addEventListener('message', ({ data: message }: MessageEvent<Message>) => {
      if (message.type === 'alive') patienceMs = message.patienceMs;
      silentMs = 0;
    });
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      const cause = event.message ? ` (${event.message})` : '';
      this.stop(new WorkerError(`The ${name} crashed${cause}.`), peer);
    });
    return (this.#current = { worker, peer, watchdog });
  }
}
