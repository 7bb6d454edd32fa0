/** Looks inside one rewrite, and weighs the style that each word of its source carries. */
import { squaredDistance } from '../math/matrix.ts';
import type { Explanation, Start, Unit } from '../models/explanation.ts';
import type { Model } from '../models/model.ts';
import { InputError } from '../support/errors.ts';
import { scan, textOf } from '../text/tokenise.ts';
import type { Learner } from './learner.ts';
import { targetVector, type StyleTarget } from './rewrite.ts';

export interface Inside extends Explanation {
  /** Null for a method without a style space. */
  carriers: (Unit & { distance: number })[] | null;
}

export async function explain(
  run: Learner,
  text: string,
  target: StyleTarget,
  start: Start,
): Promise<Inside> {
  const { generator } = run.model;
  if (!generator) throw new InputError('This method retrieves its rewrites, and writes none.');
  if (scan(text).length === 0) throw new InputError('There is no sentence to rewrite.');
  const style = await targetVector(run, generator, target);
  const explanation = await generator.explain(text, style, start);
  return { ...explanation, carriers: await carriersIn(run.model, explanation.parts[start.part]) };
}

/** How far the style vector moves when each word is left out. */
async function carriersIn(model: Model, text: string): Promise<Inside['carriers']> {
  const tokens = scan(text);
  const without = tokens.map((left, i) => {
    const rest = tokens.toSpliced(i, 1);
    if (rest[i]) rest[i] = { ...rest[i], spaceBefore: rest[i].spaceBefore || left.spaceBefore };
    return textOf(rest);
  });
  const { style } = await model.encode([text, ...without]);
  return (
    style &&
    tokens.map(({ surface, spaceBefore }, i) => ({
      text: surface,
      spaceBefore,
      distance: Math.sqrt(squaredDistance(style, 0, style, i + 1)),
    }))
  );
}
