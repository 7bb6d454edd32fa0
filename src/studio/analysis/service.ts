/** The analysis worker: turns snapshots into frames, and lets the maps of a paused run settle. */
import { Analyser } from '../../evaluation/analyser.ts';
import type { Frame } from '../../evaluation/frame.ts';
import type { Maps, Snapshot } from '../../evaluation/snapshot.ts';
import { startHeartbeat } from '../rpc/heartbeat.ts';
import { Peer, type Port } from '../rpc/peer.ts';

/** Between redraws of a paused map: about 25 a second at most. */
const REDRAW_PAUSE_MS = 30;

/** What the page offers to the analysis worker. */
export interface AnalysisHost {
  /** Better maps for the frame of this step. */
  refined(news: { id: string; step: number; maps: Maps; settled: boolean }): void;
}

export function serveAnalysis(port: Port): void {
  const page = new Peer<AnalysisHost>(port);
  page.serve(new AnalysisService(page));
  startHeartbeat(page);
}

export class AnalysisService {
  /** What made each run's newest frame. */
  readonly #newest = new Map<string, { analyser: Analyser; step: number; settling?: true }>();

  constructor(private readonly page: Peer<AnalysisHost>) {}

  /** The frame's maps go on from `previous`. */
  analyse(request: { id: string; snapshot: Snapshot; previous: Maps | null }): Frame {
    const analyser = new Analyser(request.previous);
    this.#newest.set(request.id, { analyser, step: request.snapshot.step });
    return analyser.analyse(request.snapshot);
  }

  /** Refines the run's newest maps until they rest, or a snapshot comes, or it is forgotten. */
  async settle(id: string): Promise<void> {
    const newest = this.#newest.get(id);
    if (!newest || newest.settling) return;
    newest.settling = true;
    const { analyser, step } = newest;
    while (this.#newest.get(id) === newest) {
      const maps = analyser.settle();
      if (!maps) return this.forget(id);
      void this.page.call('refined', { id, step, maps, settled: analyser.settled });
      await new Promise((resolve) => setTimeout(resolve, REDRAW_PAUSE_MS));
    }
  }

  forget(id: string): void {
    this.#newest.delete(id);
  }
}
