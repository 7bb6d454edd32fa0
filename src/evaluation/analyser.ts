/** Turns one run's snapshots into frames, each map going on from the last. */
import { allFinite } from '../support/arrays.ts';
import { DivergenceError } from '../support/errors.ts';
import type { Frame, Space, SpaceMap } from './frame.ts';
import { LiveMap, principalPlane } from '../math/live-map.ts';
import { FULL_EFFORT, LIVE_EFFORT, scoreSpaces } from './space-scores.ts';
import type { Maps, Snapshot } from './snapshot.ts';

/** Few enough that a paused map is redrawn well over ten times a second. */
const ITERATIONS_A_REDRAW = 6;
const REDRAWS_TO_REST = 50;

export class Analyser {
  #maps: Maps | null;
  #live: { style: LiveMap | null; content: LiveMap } | null = null;
  #redrawsLeft = 0;

  /** `previous` are the maps of the run's newest frame, if it has one. */
  constructor(previous: Maps | null) {
    this.#maps = previous;
  }

  get settled(): boolean {
    return this.#redrawsLeft === 0;
  }

  analyse(snapshot: Snapshot): Frame {
    const { step, losses, rewrites, style, content, finished } = snapshot;
    if ([style, content].some((space) => space && !allFinite(space.heldOut.data))) {
      throw new DivergenceError(`The sentence vectors were no longer finite at step ${step}.`);
    }
    const { scores, ...scored } = scoreSpaces(snapshot, finished ? FULL_EFFORT : LIVE_EFFORT, true);
    const live = {
      style: style && new LiveMap(style.heldOut, this.#maps?.style?.positions ?? null),
      content: new LiveMap(content.heldOut, this.#maps?.content.positions ?? null),
    };
    this.#live = live;
    this.#redrawsLeft = REDRAWS_TO_REST;
    const mapOf = (space: Space): SpaceMap => ({
      positions: live[space]!.positions,
      principal: principalPlane(snapshot[space]!.heldOut, this.#maps?.[space]?.principal),
      confidence: scored[space]!.confidence,
    });
    this.#maps = { style: style && mapOf('style'), content: mapOf('content') };
    return { step, losses, scores, maps: this.#maps, rewrites, ...(finished && { strong: true }) };
  }

  /** Improves the newest frame's maps a little. Null once they are at rest. */
  settle(): Maps | null {
    if (!this.#live || !this.#maps || this.settled) return null;
    this.#redrawsLeft--;
    const { style, content } = this.#live;
    style?.refine(ITERATIONS_A_REDRAW);
    content.refine(ITERATIONS_A_REDRAW);
    this.#maps = {
      style: style && { ...this.#maps.style!, positions: style.positions },
      content: { ...this.#maps.content, positions: content.positions },
    };
    return this.#maps;
  }
}
