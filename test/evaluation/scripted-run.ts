/** A run whose vectors and rewrites are given by formulas, so that its true scores are known. */
import { sentencesIn } from '../../src/corpus/corpus.ts';
import { parseSettings } from '../../src/methods/settings.ts';
import { range } from '../../src/support/arrays.ts';
import { Random } from '../../src/support/random.ts';
import { rowOf, stackRows } from '../../src/support/vectors.ts';
import { NO_RESOURCES } from '../support/toy-corpus.ts';

const CONTENT_SIZE = 12;

function noise(key, size) {
  const random = new Random(0, key);
  return Float32Array.from(range(size), () => random.normal());
}

/**
 * A style vector is nearly the one-hot of the style. Partners share a content vector, but for
 * `leak` times the style in its first number. `write(text, style)` gives the rewrites.
 */
export function scriptedRun(corpus, { leak = 0, write = (text) => text, files = {} } = {}) {
  const { styles } = corpus;
  const known = new Map(corpus.sentences.map((sentence) => [sentence.text, sentence]));
  const about = (text) => known.get(text) ?? { style: 0, group: null };
  const oneHot = (style) => Float32Array.from(styles, (_, i) => Number(i === style));
  const styleOf = (text) =>
    noise(text, styles.length).map((x, i) => 0.01 * x + oneHot(about(text).style)[i]);
  const contentOf = (text) => {
    const { style, group } = about(text);
    const content = noise(`content ${group ?? text}`, CONTENT_SIZE);
    return content.with(0, 0.01 * content[0] + leak * style);
  };

  const seen = new Set();
  const targets = [];
  const model = {
    async encode(texts) {
      for (const text of texts) seen.add(text);
      return {
        style: stackRows(texts.map(styleOf), styles.length),
        content: stackRows(texts.map(contentOf), CONTENT_SIZE),
      };
    },
    sentencesUsed: async () => sentencesIn(corpus, 'train').length,
    adversaryGuesses: async ({ rows }) => new Int32Array(rows),
    generator: {
      styleVectors: async () => stackRows(range(styles.length).map(oneHot), styles.length),
      decode: async (texts, vectors) =>
        texts.map((text, row) => {
          const vector = rowOf(vectors, row);
          seen.add(text);
          targets.push(vector);
          return write(text, vector.indexOf(Math.max(...vector)));
        }),
    },
  };
  const userFile = async (name) => (name in files ? Buffer.from(files[name]) : null);
  const settings = parseSettings({ method: 'attentive', steps: 10, maxLength: 16, beam: 1 });
  const resources = { ...NO_RESOURCES, userFile };
  return { step: 10, styles, corpus, settings, resources, model, seen, targets };
}

/** Writes what the corpus says in the wanted style. */
export function partnerWriter({ sentences }) {
  return (text, style) => {
    const { group } = sentences.find((sentence) => sentence.text === text);
    return sentences.find((sentence) => sentence.group === group && sentence.style === style).text;
  };
}
