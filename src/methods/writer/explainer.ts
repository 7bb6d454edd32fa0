/** Writes one sentence as the rewriter does, and then reads out the choice of each piece. */
import {
  choicesAround,
  END_UNIT,
  GAP_UNIT,
  type Explain,
  type Unit,
} from '../../models/explanation.ts';
import { tensorOf } from '../../models/layers.ts';
import { END } from '../../models/pretrained/t5/network.ts';
import { trace } from '../../models/pretrained/t5/trace.ts';
import { InputError } from '../../support/errors.ts';
import { rowOf, stackRows } from '../../support/vectors.ts';
import {
  bestDrafts,
  isReadable,
  ownPieces,
  partsOf,
  writtenOf,
  type Rewriter,
} from './rewriter.ts';

export const explainer =
  (rewriter: Rewriter): Explain =>
  async (text, style, { part: index, prefix }) => {
    const { network, lexicon, settings } = rewriter;
    const { speller } = lexicon;
    const parts = partsOf(text, rewriter);
    const part = parts[index];
    if (!isReadable(part, lexicon)) {
      throw new InputError(
        'The writer leaves this as it is: it has too few words that T5 can spell, or too many.',
      );
    }
    const wanted = stackRows([style], style.length);
    const [ids] = await bestDrafts(rewriter, [part], wanted, settings.beam, prefix);

    const written = [...ids, END];
    const pieces = [...new Set([...lexicon.pieces, ...ownPieces(part, lexicon)])];
    const { probabilities, attention } = await trace(network.t5, {
      source: part.source.seen,
      prompt: () => network.read([part.source]).steered(tensorOf(wanted)),
      written,
      pieces,
    });
    const unitOf = (id: number): Unit =>
      id === END ? END_UNIT : id === speller.gap ? GAP_UNIT : speller.unitOf(id, part.held);
    return {
      parts: parts.map((own) => own.text),
      rewrite: writtenOf(ids, part, lexicon),
      read: part.source.seen.map(unitOf),
      moments: written.map((id, place) => {
        const row = rowOf(probabilities, place);
        const offered = new Map(pieces.map((piece, i) => [piece, row[i]]));
        if (place === 0) offered.delete(END);
        const looked = [...rowOf(attention, place)];
        return { ...choicesAround(id, offered, unitOf), attention: looked, copied: null };
      }),
    };
  };
