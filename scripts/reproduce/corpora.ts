/** The research corpora, each from its own subfolder and with its published file names. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { corpusIn, readCorpusFrom } from '../../src/engine/corpus.ts';
import { fromJsonBytes } from '../../src/support/json.ts';
import { scoringTokens } from '../../src/text/scoring-tokens.ts';
import { tokenise } from '../../src/text/tokenise.ts';
import { readBytes } from '../../src/storage/node/files.ts';
import { loadBuiltInCorpus } from '../../src/corpus/built-in.ts';
import type { Corpus, Sentence, Split } from '../../src/corpus/corpus.ts';
import { range } from '../../src/support/arrays.ts';
import { Random } from '../../src/support/random.ts';

export const CORPORA = {
  'built-in': loadBuiltInCorpus,
  shakespeare: (folder: string) => fromFolder(folder, 'shakespeare'),
  'shakespeare-20': shortShakespeare,
  authors: (folder: string) => fromFolder(folder, 'authors'),
  gyafc: (folder: string) => fromFolder(folder, 'GYAFC_Corpus', 'Family_Relationships'),
  'disfl-qa': disflQa,
  headlines,
  wnc,
  yelp,
} satisfies Record<string, (folder: string) => Promise<Corpus>>;

export type CorpusName = keyof typeof CORPORA;

async function fromFolder(...parts: string[]): Promise<Corpus> {
  return corpusIn(await readCorpusFrom([join(...parts)]));
}

/** Only sentences of up to 20 tokens, in every split, as in ADNet's released code. */
async function shortShakespeare(folder: string): Promise<Corpus> {
  const corpus = await fromFolder(folder, 'shakespeare');
  const sentences = corpus.sentences.filter(({ text }) => tokenise(text).length <= 20);
  return { ...corpus, name: 'Shakespeare, up to 20 tokens', sentences };
}

/** The file may be gzipped, with `.gz` added to its name. */
async function linesOf(...parts: string[]): Promise<string[]> {
  const path = join(...parts);
  const bytes = existsSync(`${path}.gz`)
    ? gunzipSync(await readBytes(`${path}.gz`))
    : await readBytes(path);
  return new TextDecoder().decode(bytes).trimEnd().split(/\r?\n/);
}

/** As small as a user's own corpus: the first 800, 200 and 500 pairs of its three files. */
async function disflQa(folder: string): Promise<Corpus> {
  const parts = [
    ['train', 'train', 800],
    ['dev', 'valid', 200],
    ['test', 'test', 500],
  ] as const;
  const sentences: Sentence[] = [];
  for (const [file, split, count] of parts) {
    const pairs = fromJsonBytes<Record<string, { disfluent: string; original: string }>>(
      await readBytes(join(folder, 'disfl-qa', `${file}.json`)),
    );
    for (const { disfluent, original } of Object.values(pairs).slice(0, count)) {
      const group = sentences.length / 2;
      sentences.push(
        ...[disfluent, original].map((text, style) => ({ text, style, group, split })),
      );
    }
  }
  return { name: 'Disfl-QA, small', styles: ['disfluent', 'fluent'], sentences };
}

/** Fu et al.'s 2,000 test titles, split anew: 1,500, 100 and 400. */
async function headlines(folder: string): Promise<Corpus> {
  const titles = await linesOf(folder, 'headlines/q_test.txt');
  const labels = await linesOf(folder, 'headlines/s_test.txt');
  const sentences = new Random(0, 'headlines')
    .shuffle(range(titles.length))
    .map((line, i): Sentence => ({
      text: titles[line],
      style: Number(labels[line]),
      group: null,
      split: i % 20 < 15 ? 'train' : i % 20 === 15 ? 'valid' : 'test',
    }));
  return { name: 'Headlines', styles: ['paper', 'news'], sentences };
}

/** Trains on the 18,150 `dev` pairs, less 1,000 for validation. Tests on the one-word edits. */
async function wnc(folder: string): Promise<Corpus> {
  const styles = ['biased', 'neutral'];
  const sentences: Sentence[] = [];
  for (const [style, name] of styles.entries()) {
    const dev = await linesOf(folder, `wnc/WNC_${name}/dev.txt`);
    const test = await linesOf(folder, `wnc/single_word/single_${name}_test.txt`);
    [...dev, ...test].forEach((text, group) => {
      const split = group >= dev.length ? 'test' : group < 1000 ? 'valid' : 'train';
      sentences.push({ text, style, group, split });
    });
  }
  return withoutLeaks({ name: 'WNC', styles, sentences });
}

/** Trains on Shen et al.'s test split. Tests on Li et al.'s, with Luo et al.'s four references. */
async function yelp(folder: string): Promise<Corpus> {
  const parts: Sentence[][] = [];
  let groups = 0;
  for (const style of [0, 1]) {
    const read = async (file: string, split: Split): Promise<Sentence[]> =>
      (await linesOf(folder, 'yelp', `${file}.${style}`)).map((text, line) => ({
        text,
        style,
        group: split === 'test' ? groups + line : null,
        split,
      }));
    const test = await read('li2018/sentiment.test', 'test');
    parts.push(
      await read('shen2017/sentiment.test', 'train'),
      await read('li2018/sentiment.dev', 'valid'),
      test,
    );
    for (const writer of range(4)) {
      const references = await read(`luo2019/reference${writer}`, 'test');
      parts.push(references.map((own) => ({ ...own, style: 1 - style, reference: true })));
    }
    groups += test.length;
  }
  return withoutLeaks({ name: 'Yelp', styles: ['negative', 'positive'], sentences: parts.flat() });
}

/** Takes out of training each sentence that is also held out, and its partner with it. */
function withoutLeaks(corpus: Corpus): Corpus {
  const keyOf = ({ text }: Sentence): string => scoringTokens(text).join(' ');
  const heldOut = new Set(corpus.sentences.filter(({ split }) => split !== 'train').map(keyOf));
  const leaks = corpus.sentences.filter((own) => own.split === 'train' && heldOut.has(keyOf(own)));
  const dropped = new Set(leaks.map((own) => own.group ?? own));
  return { ...corpus, sentences: corpus.sentences.filter((own) => !dropped.has(own.group ?? own)) };
}
