/** The analyst worker's in-tray: only the newest snapshot of a run waits, and one job runs a turn. */
import { messageOf } from '../../support/errors.ts';
import { Analyser } from '../../evaluation/analyser.ts';
import type { AnalystReply, AnalystRequest, Snapshot } from '../../evaluation/snapshot.ts';

/** Between redraws of a paused map: about 25 a second at most. */
const REDRAW_PAUSE_MS = 30;

interface Client {
  analyst: Analyser;
  waiting: Snapshot[];
  /** The step of the newest frame. */
  step: number;
  settling: boolean;
}

export class AnalystDesk {
  readonly #clients = new Map<string, Client>();
  readonly #reply: (reply: AnalystReply) => void;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(reply: (reply: AnalystReply) => void) {
    this.#reply = reply;
  }

  receive(request: AnalystRequest): void {
    if (request.type === 'forget') {
      this.#clients.delete(request.runId);
      return;
    }
    const client = this.#clients.get(request.runId) ?? {
      analyst: new Analyser(null),
      waiting: [],
      step: 0,
      settling: false,
    };
    this.#clients.set(request.runId, client);
    client.settling = request.type === 'settle';
    if (request.type === 'resume') client.analyst = new Analyser(request.maps);
    if (request.type === 'snapshot') {
      // Step 0 is the baseline of every score, so nothing overtakes it.
      client.waiting = [...client.waiting.filter(({ step }) => step === 0), request.snapshot];
    }
    this.#workSoon(0);
  }

  /** Work waits for a timer, so that the messages that have queued up are all read first. */
  #workSoon(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#work(), delay);
  }

  #work(): void {
    for (const [runId, client] of this.#clients) {
      const snapshot = client.waiting.shift();
      if (!snapshot) continue;
      try {
        const frame = client.analyst.analyse(snapshot);
        client.step = frame.step;
        this.#reply({ type: 'frame', runId, frame });
      } catch (error) {
        this.#reply({ type: 'failed', runId, step: snapshot.step, message: messageOf(error) });
      }
      return this.#workSoon(0);
    }
    for (const [runId, { analyst, settling, step }] of this.#clients) {
      const maps = settling && analyst.settle();
      if (!maps) continue;
      this.#workSoon(REDRAW_PAUSE_MS);
      return this.#reply({ type: 'maps', runId, step, maps, settled: analyst.settled });
    }
  }
}
