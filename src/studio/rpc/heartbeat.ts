/** A worker's side of being watched: it says, every second, how long it may next fall silent. */
import type { Peer, Service } from './peer.ts';

const BEAT_MS = 1000;
export const SHORT_PATIENCE_MS = 15_000;
/** For work of unknown length, such as a first step, an evaluation or zipping a large model. */
export const BUSY_PATIENCE_MS = 120_000;

/** `patienceFor` is given the number of calls being served. Gives a way to beat out of turn. */
export function startHeartbeat<Remote extends Service<Remote>>(
  peer: Peer<Remote>,
  patienceFor = (calls: number): number => (calls > 0 ? BUSY_PATIENCE_MS : SHORT_PATIENCE_MS),
): () => void {
  let serving = 0;
  const beat = (): void => peer.beat(patienceFor(serving));
  peer.onServing = (calls) => {
    serving = calls;
    beat();
  };
  setInterval(beat, BEAT_MS);
  return beat;
}
