/** Decides from the stored results whether each of the papers' figures reproduced. */
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { clearLevel } from '../../src/evaluation/findings.ts';
import type { Space } from '../../src/evaluation/frame.ts';
import type { Measured } from '../../src/math/intervals.ts';
import type { PaperFigure, Ruling } from '../../src/ui/learn/figure.ts';
import { ofSpace } from './columns.ts';
import { unpairedGain } from './unpaired-gain.ts';
import type { Outcome, Results } from './experiment.ts';
import { recordingIn } from './recordings.ts';
import { gainOf, withReach } from './tables.ts';

const SEED = 1;
const DIGITS = 2;

type Decision = Omit<PaperFigure['claims'][number], 'text'>;

export interface FigurePlan extends Omit<PaperFigure, 'runs' | 'verdict' | 'claims'> {
  runs: { label?: string; experiment: string }[];
  /** Each is decided from the outcomes of `runs`, in their order. The first is the figure's point. */
  claims: Record<string, (...outcomes: Outcome[]) => Decision>;
}

/** A figure that lacks a result or a recording in `folder` is left out. */
export function judgeFigures(plans: FigurePlan[], results: Results, folder: string): PaperFigure[] {
  return plans.flatMap(({ runs, claims, ...figure }): PaperFigure[] => {
    const outcomes = runs.map(({ experiment }) =>
      results(experiment).find(({ seed }) => seed === SEED),
    );
    const files = runs.map(({ experiment }) => recordingIn(folder, experiment, SEED));
    if (!outcomes.every((own) => own !== undefined) || !files.every(existsSync)) return [];
    const decided = Object.entries(claims).map(([text, decide]) => ({
      text,
      ...decide(...outcomes),
    }));
    return [
      {
        ...figure,
        runs: runs.map(({ label }, i) => ({ label, recording: basename(files[i], '.recording') })),
        verdict: verdictOf(decided),
        claims: decided,
      },
    ];
  });
}

/** The later claims count for nothing alone: a model that has learned nothing mixes its styles too. */
function verdictOf(claims: Decision[]): PaperFigure['verdict'] {
  const held = claims.map(({ ruling }) => ruling === 'holds');
  if (!held[0]) return 'Not reproduced';
  return held.every(Boolean) ? 'Reproduced' : 'Partly reproduced';
}

const shown = (figure: Measured): string => withReach(figure, DIGITS);
const styleOf = ({ report }: Outcome): Measured => report!.scores.style!.vMeasure;

function above({ low, high }: Measured, bar: number): Ruling {
  if (low > bar) return 'holds';
  return high < bar ? 'fails' : 'not shown';
}

const CONTRARY = { holds: 'fails', fails: 'holds', 'not shown': 'not shown' } as const;

/** By the lead over chance that the studio's own findings call clear. */
export function clusters({ report }: Outcome, space: Space): Decision {
  const { vMeasure } = report!.scores[space]!;
  const bar = clearLevel(vMeasure);
  return {
    ruling: above(vMeasure, bar),
    evidence: `V-measure ${shown(vMeasure)}; clusters need ${bar.toFixed(DIGITS)}`,
  };
}

export function mixes(outcome: Outcome, space: Space): Decision {
  const { ruling, evidence } = clusters(outcome, space);
  return { ruling: CONTRARY[ruling], evidence };
}

export function clustersBetter(higher: Outcome, lower: Outcome): Decision {
  return {
    ruling: above(gainOf(ofSpace('style', 'vMeasure'), higher, lower)!, 0),
    evidence: `V-measure ${shown(styleOf(higher))}, against ${shown(styleOf(lower))}`,
  };
}

export function styleLeads({ report }: Outcome): Decision {
  const [style, content] = [report!.scores.style!.vMeasure, report!.scores.content.vMeasure];
  return {
    ruling: above(unpairedGain(style, content), 0),
    evidence: `V-measure ${shown(style)}, against ${shown(content)}`,
  };
}

/** A rise that ends short of clusters is no parting. */
export function clustersGrow(outcome: Outcome): Decision {
  const { ruling } = clusters(outcome, 'style');
  const before = outcome.report!.stepZero!.style!.vMeasure;
  return {
    ruling: ruling === 'holds' ? above(unpairedGain(styleOf(outcome), before), 0) : ruling,
    evidence: `V-measure from ${shown(before)} to ${shown(styleOf(outcome))}`,
  };
}

export function clustersReach(outcome: Outcome, published: number): Decision {
  return {
    ruling: styleOf(outcome).high >= published ? 'holds' : 'fails',
    evidence: `V-measure ${shown(styleOf(outcome))}`,
  };
}

export function contentHasNoStyle({ report }: Outcome): Decision {
  const probe = report!.strongestProbe.content;
  return {
    ruling: probe.low > probe.chance ? 'fails' : 'holds',
    evidence: `The strongest probe ${shown(probe)}; chance ${probe.chance.toFixed(DIGITS)}`,
  };
}
