import { Random } from '../../src/support/random.ts';

const SUBJECTS = ['the king', 'a dog', 'my sister', 'the old man', 'some bird', 'her friend'];
const VERBS = ['sees', 'finds', 'wants', 'hides', 'takes', 'loses', 'keeps'];
const OBJECTS = ['bread', 'gold', 'water', 'the key', 'a stone', 'the book', 'wine', 'a coat'];
const FRAMES = {
  plain: (words) => `So ${words}.`,
  grand: (words) => `Verily ${words}, forsooth.`,
  curt: (words) => `Oi ${words}!`,
};

/** Parallel sentences whose styles a tiny model can learn in seconds. */
export function toyCorpus({ groups = 240, styles = ['plain', 'grand'], paired = true } = {}) {
  const clauses = SUBJECTS.flatMap((s) =>
    VERBS.flatMap((v) => OBJECTS.map((o) => `${s} ${v} ${o}`)),
  );
  const sentences = new Random(7).sample(clauses, groups).flatMap((words, group) =>
    styles.map((name, style) => ({
      text: FRAMES[name](words),
      style,
      group: paired ? group : null,
      split: group % 10 === 0 ? 'valid' : group % 10 === 1 ? 'test' : 'train',
    })),
  );
  return { name: 'toy', styles, sentences };
}

export const TINY = {
  embeddingSize: 16,
  hiddenSize: 32,
  contentSize: 24,
  styleSize: 4,
  criticSize: 8,
  batchSize: 16,
};

export const NO_RESOURCES = { modelFile: async () => null, userFile: async () => null };
