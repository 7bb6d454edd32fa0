/** The papers' figures that `npm run reproduce` has recorded. */
import judged from '../../../docs/results/figures.json' with { type: 'json' };
import type { PaperFigure } from './figure.ts';

export const FIGURES = judged as PaperFigure[];

export const linkTo = ({ name }: PaperFigure): string => `#/learn/${name}`;
