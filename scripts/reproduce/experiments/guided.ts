/** The runs of the Learn page's guided experiments, and the figures that its findings quote. */
import { strongestProbe } from '../../../src/evaluation/frame.ts';
import { VARIANTS, type Figures, type VariantName } from '../../../src/ui/learn/variants.ts';
import type { KeptFrame, Results, Study } from '../experiment.ts';

const NAMES = Object.keys(VARIANTS) as VariantName[];
/** Only these are followed over training. Of the others, the end is enough. */
const FOLLOWED: VariantName[] = ['full', 'adnet'];

export const GUIDED: Study = {
  experiments: NAMES.map((name) => ({
    name: `guided-${name}`,
    corpus: 'built-in',
    preset: VARIANTS[name].preset,
    changes: VARIANTS[name].changes,
    evaluation: null,
    frames: FOLLOWED.includes(name) ? 12 : 1,
  })),
  tables: [],
};

/** Null until all have been run. */
export function guidedFigures(results: Results): Record<VariantName, Figures> | null {
  const runs = NAMES.map((name) => results(`guided-${name}`).at(0)?.frames);
  if (!runs.every((frames) => frames !== undefined)) return null;
  return Object.fromEntries(NAMES.map((name, i) => [name, figuresOf(runs[i])])) as Record<
    VariantName,
    Figures
  >;
}

function figuresOf(frames: KeptFrame[]): Figures {
  const { scores, rewrite } = frames.at(-1)!;
  const { style, content } = scores;
  const readings = frames.slice(1).map(({ step, scores: own }) => ({
    step,
    adversary: own.adversary!.value,
    probe: strongestProbe(own.content).value,
  }));
  const lead = ({ probe, adversary }: Figures['mostFooled']): number => probe - adversary;
  return {
    styleProbe: style!.linearProbe.value,
    vMeasure: style!.vMeasure.value,
    styleMrr: style!.mrr!.value,
    contentProbe: strongestProbe(content).value,
    contentMrr: content.mrr!.value,
    adversary: scores.adversary!.value,
    mostFooled: readings.reduce((most, next) => (lead(next) > lead(most) ? next : most)),
    rewrite: rewrite!,
  };
}
