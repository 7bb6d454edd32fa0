/** A pretrained model's own tokeniser, from tokenizer.json or from its family's own file. */
import { Tokenizer } from '@huggingface/tokenizers';
import { InputError, messageOf } from '../../support/errors.ts';
import { characterMap } from './character-map.ts';
import { familyOf } from './families.ts';
import type { EncoderConfig } from './family.ts';
import type { ModelFiles } from './files.ts';
import { t5Spec, type TokeniserSpec } from './tokeniser-specs.ts';

export type Tokens = readonly number[];

const T5_TOKENISER = { file: 'spiece.model', spec: t5Spec };

export class Tokeniser {
  readonly #library: Tokenizer;
  readonly #maxTokens: number;
  /** The markers that stand before and after every sentence, such as [CLS] and [SEP]. */
  readonly #before: number[];
  readonly #after: number[];

  constructor(spec: TokeniserSpec, maxTokens: number) {
    this.#library = new Tokenizer(withRustRules(spec), {});
    followCharacterMap(this.#library.normalizer);
    this.#maxTokens = maxTokens;
    const markers = this.#library.encode('').ids;
    const marked = this.#library.encode('a').ids;
    const start = markers.findIndex((id, i) => id !== marked[i]);
    if (start < 0) throw new Error('it puts no marker after a sentence');
    this.#before = markers.slice(0, start);
    this.#after = markers.slice(start);
  }

  get size(): number {
    return this.#library.model!.vocab.length;
  }

  /** With the markers, and cut to what the model can read. */
  encode(text: string): Tokens {
    const room = this.#maxTokens - this.#before.length - this.#after.length;
    return [...this.#before, ...this.pieces(text).slice(0, room), ...this.#after];
  }

  pieces(text: string): number[] {
    return this.#library.encode(text, { add_special_tokens: false }).ids;
  }

  /** Each piece's text, by its id. */
  get spellings(): readonly string[] {
    return this.#library.model!.vocab;
  }

  /** False if some part of the word becomes the unknown token. */
  knows(word: string): boolean {
    return !this.pieces(word).includes(this.#library.model!.unk_token_id!);
  }
}

export async function loadTokeniser(
  files: ModelFiles,
  config: EncoderConfig | Pick<EncoderConfig, 'maxTokens' | 'vocabulary'>,
): Promise<Tokeniser> {
  const { model } = files;
  const spec = await loadSpec(files, 'architecture' in config ? config : null);
  let tokeniser: Tokeniser;
  try {
    tokeniser = new Tokeniser(spec(), config.maxTokens);
  } catch (error) {
    throw new InputError(`The tokeniser of ${model} cannot be used: ${messageOf(error)}.`);
  }
  if (tokeniser.size > config.vocabulary) {
    throw new InputError(
      `The tokeniser of ${model} has ${tokeniser.size} tokens, but its weights only ${config.vocabulary}.`,
    );
  }
  return tokeniser;
}

async function loadSpec(
  files: ModelFiles,
  config: EncoderConfig | null,
): Promise<() => TokeniserSpec> {
  const { model } = files;
  const whole = await files.json('tokenizer.json');
  if (whole) return () => whole;

  const options = (await files.json('tokenizer_config.json')) ?? {};
  const { file, spec } = config ? familyOf(config).tokeniser : T5_TOKENISER;
  const bytes = await files.bytes(file);
  if (bytes) return () => spec(bytes, options, config!);
  throw new InputError(`${model} has no tokeniser: neither tokenizer.json nor ${file}.`);
}

/**
 * The JavaScript tokenisers depart from the Rust ones, which the models were trained with, twice:
 * they do not set apart Chinese characters past U+FFFF, and they lower-case a final Σ to ς.
 */
function withRustRules(spec: TokeniserSpec): TokeniserSpec {
  const normalizer = spec.normalizer as Record<string, unknown> | null | undefined;
  if (normalizer?.type !== 'BertNormalizer') return spec;
  const replace = (Regex: string, content: string): object[] => [
    { type: 'Replace', pattern: { Regex }, content },
  ];
  const rareChinese =
    '[\u{20000}-\u{2A6DF}\u{2A700}-\u{2B81F}\u{2B920}-\u{2CEAF}\u{2F800}-\u{2FA1F}]';
  const normalizers = [
    ...(normalizer.handle_chinese_chars ? replace(rareChinese, ' $& ') : []),
    ...(normalizer.lowercase ? replace('Σ', 'σ') : []),
    normalizer,
  ];
  return { ...spec, normalizer: { type: 'Sequence', normalizers } };
}

/** The parts of the library's normalisers that it does not export. */
interface Normaliser {
  normalize(text: string): string;
  normalizers?: (Normaliser | null)[];
  /** In tokenizer.json it is Base64. */
  charsmap?: string | Uint8Array | null;
}

function followCharacterMap(normaliser: Normaliser | null): void {
  normaliser?.normalizers?.forEach(followCharacterMap);
  const table = normaliser?.charsmap;
  if (!normaliser || !table?.length) return;
  normaliser.normalize = characterMap(
    typeof table === 'string' ? Uint8Array.from(atob(table), (one) => one.charCodeAt(0)) : table,
  );
}
