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

/** Made-up nouns and verbs, each of them rare, with Korean's particles and its plain and polite endings. */
export function koreanCorpus() {
  const random = new Random(7);
  const syllable = () => String.fromCodePoint(0xac00 + Math.floor(11_172 * random.uniform()));
  const stems = Array.from({ length: 900 }, () => syllable() + syllable());
  const sentences = Array.from({ length: 400 }).flatMap((_, group) => {
    const [subject, object, verb] = random.sample(stems, 3);
    return ['했어', '했습니다'].map((ending, style) => ({
      text: `${subject}이 ${object}을 ${verb}${ending}.`,
      style,
      group,
      split: group % 10 === 0 ? 'valid' : 'train',
    }));
  });
  return { name: 'Korean', styles: ['plain', 'polite'], sentences };
}
