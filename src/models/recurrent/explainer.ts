/** Writes one sentence as the rewriter does, and then walks through it again to read out each choice. */
import * as tf from '@tensorflow/tfjs';
import { rowOf, stackRows } from '../../support/vectors.ts';
import { readable } from '../../text/readable.ts';
import { GLUE } from '../../text/subwords.ts';
import { scan, textOf } from '../../text/tokenise.ts';
import { END, FIRST_WORD, GAP } from '../../text/vocabulary.ts';
import {
  ALTERNATIVES,
  choicesAround,
  END_UNIT,
  GAP_UNIT,
  type Explain,
  type Moment,
  type Unit,
} from '../explanation.ts';
import { tensorOf } from '../layers.ts';
import type { Writer } from './beam-search.ts';
import { bestDrafts, sourcesIn, spellingOf, writtenOf, type Rewriter } from './rewriter.ts';
import { Stepper } from './stepper.ts';

export const explainer =
  (rewriter: Rewriter): Explain =>
  async (text, style, { part, prefix }) => {
    const { network, vocabulary, settings } = rewriter;
    const sources = sourcesIn(scan(text), rewriter, vocabulary.numbering());
    const source = sources[part];
    const wanted = stackRows([style], style.length);
    const [ids] = await bestDrafts(rewriter, [source], wanted, settings.beam, prefix);

    const unitOf = (id: number): Unit => {
      if (id === END || id === GAP) return id === END ? END_UNIT : GAP_UNIT;
      const spelling = spellingOf(id, source, vocabulary);
      const glued = spelling.startsWith(GLUE);
      return { text: glued ? spelling.slice(GLUE.length) : spelling, spaceBefore: !glued };
    };
    // A writer offers as many words as its beam is wide.
    const width = Math.max(settings.beam, ALTERNATIVES + 1);
    let writer!: Writer;
    tf.tidy(() => {
      writer = network.write([source.ids], tensorOf(wanted), width);
      return [writer.initial, ...writer.held];
    });
    const stepper = new Stepper(writer.step, writer.initial);
    const moments: Moment[] = [];
    let read = [...source.ids, END];
    try {
      for (const [place, id] of [...ids, END].entries()) {
        const row = { ids: ids.slice(0, place), done: false, parent: 0 };
        const reading = rowOf(await stepper.next(Array(width).fill(row)), 0);
        const offered = [...writer.choices(reading, 0)].filter(
          ([own]) => own >= FIRST_WORD || (own === END && place > 0),
        );
        const choices = choicesAround(id, new Map(offered), unitOf);
        const look = writer.look?.(reading, 0);
        read = look?.source ?? read;
        moments.push({
          ...choices,
          attention: look?.attention ?? null,
          copied: look ? look.copied(id) / (choices.chosen.probability || 1) : null,
        });
      }
    } finally {
      stepper.dispose();
      tf.dispose(writer.held);
    }
    return {
      parts: sources.map(({ tokens }) => textOf(tokens).trim()),
      rewrite: readable(writtenOf(ids, source, vocabulary), source.tokens),
      read: read.map(unitOf),
      moments,
    };
  };
