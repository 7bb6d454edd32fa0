/** For models without a tokenizer.json: the one that `transformers` would build from their files. */
import { range } from '../../support/arrays.ts';

export type TokeniserSpec = Record<string, unknown>;

/** The contents of tokenizer_config.json. */
type Options = Record<string, unknown>;

/** Embedding tables are padded to a round size, but by no more than this. */
const MAX_SPARE_ROWS = 1024;
const BY_SPACES = {
  type: 'Sequence',
  pretokenizers: [{ type: 'WhitespaceSplit' }, { type: 'Metaspace' }],
};

export function wordPieceSpec(
  bytes: Uint8Array,
  options: Options,
  tableRows: number,
): TokeniserSpec {
  const text = new TextDecoder().decode(bytes);
  const pieces = text.replace(/\r?\n$/, '').split(/\r?\n/);
  // Nothing else would show that a plain list has lost its end.
  if (pieces.length < tableRows - Math.min(MAX_SPARE_ROWS, tableRows / 8)) {
    throw new Error(`vocab.txt is cut off: it has ${pieces.length} lines for ${tableRows} tokens`);
  }
  return {
    added_tokens: specialTokens(pieces, ['[UNK]', '[CLS]', '[SEP]'], ['[PAD]', '[MASK]']),
    normalizer: {
      type: 'BertNormalizer',
      clean_text: true,
      handle_chinese_chars: options.tokenize_chinese_chars ?? true,
      strip_accents: options.strip_accents ?? null,
      lowercase: options.do_lower_case ?? true,
    },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      vocab: Object.fromEntries(pieces.map((piece, id) => [piece, id])),
    },
    post_processor: template(['[CLS]'], ['[SEP]']),
    decoder: null,
  };
}

export function sentencePieceSpec(bytes: Uint8Array, options: Options): TokeniserSpec {
  const { vocab, characterMap } = readSentencePiece(bytes);
  const pieces = vocab.map(([piece]) => piece);
  const optional = ['<s>', '</s>', '<pad>', '<mask>', '<eod>', '<eop>'];
  return {
    added_tokens: specialTokens(pieces, ['<unk>', '<sep>', '<cls>'], optional),
    normalizer: {
      type: 'Sequence',
      normalizers: [
        ...['``', "''"].map((mark) => ({
          type: 'Replace',
          pattern: { String: mark },
          content: '"',
        })),
        ...(options.keep_accents ? [] : [{ type: 'NFKD' }, { type: 'StripAccents' }]),
        ...(options.do_lower_case ? [{ type: 'Lowercase' }] : []),
        ...(characterMap ? [{ type: 'Precompiled', precompiled_charsmap: characterMap }] : []),
      ],
    },
    pre_tokenizer: BY_SPACES,
    model: { type: 'Unigram', unk_id: pieces.indexOf('<unk>'), vocab },
    post_processor: template([], ['<sep>', '<cls>']),
    decoder: null,
  };
}

/** T5's sentinels are not in spiece.model. They follow its pieces, the last one first. */
export function t5Spec(bytes: Uint8Array, options: Options): TokeniserSpec {
  const { vocab, characterMap } = readSentencePiece(bytes);
  const sentinels = range(Number(options.extra_ids ?? 100)).map((n) => `<extra_id_${n}>`);
  vocab.push(...sentinels.toReversed().map((piece): [string, number] => [piece, 0]));
  const pieces = vocab.map(([piece]) => piece);
  return {
    added_tokens: specialTokens(pieces, ['<pad>', '</s>', '<unk>'], sentinels),
    normalizer: characterMap ? { type: 'Precompiled', precompiled_charsmap: characterMap } : null,
    pre_tokenizer: BY_SPACES,
    model: { type: 'Unigram', unk_id: pieces.indexOf('<unk>'), vocab },
    post_processor: template([], ['</s>']),
    decoder: null,
  };
}

function specialTokens(pieces: string[], needed: string[], optional: string[]): object[] {
  const missing = needed.find((token) => !pieces.includes(token));
  if (missing) throw new Error(`its vocabulary lacks ${missing}`);
  return [...needed, ...optional]
    .map((content) => ({ id: pieces.indexOf(content), content, special: true, normalized: false }))
    .filter(({ id }) => id >= 0);
}

function template(before: string[], after: string[]): object {
  const marker = (id: string): object => ({ SpecialToken: { id, type_id: 0 } });
  const sentence = { Sequence: { id: 'A', type_id: 0 } };
  return {
    type: 'TemplateProcessing',
    single: [...before.map(marker), sentence, ...after.map(marker)],
  };
}

/**
 * spiece.model is a protocol buffer. Its field 1 repeats, with a text (1) and a score (2) each.
 * Its field 3 holds the normaliser, whose field 2 is the character map.
 */
export function readSentencePiece(bytes: Uint8Array): {
  vocab: [string, number][];
  characterMap?: Uint8Array;
} {
  const model = fieldsOf(bytes);
  const normaliser = new Map(model).get(3);
  if (!normaliser) throw new Error('spiece.model is cut off');
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const vocab = model
    .filter(([number]) => number === 1)
    .map(([, piece]): [string, number] => {
      const fields = new Map(fieldsOf(piece));
      const score = fields.get(2);
      return [
        decoder.decode(fields.get(1)),
        score ? new DataView(score.buffer, score.byteOffset).getFloat32(0, true) : 0,
      ];
    });
  return { vocab, characterMap: new Map(fieldsOf(normaliser)).get(2) };
}

function fieldsOf(message: Uint8Array): [number, Uint8Array][] {
  let at = 0;
  const varint = (): number => {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = message[at++] ?? 0;
      value += (byte % 128) * weight;
      if (byte < 128) return value;
    }
  };
  const fields: [number, Uint8Array][] = [];
  while (at < message.length) {
    const tag = varint();
    // The low three bits give the kind: a varint, 64 bits, a counted run of bytes, or 32 bits.
    const kind = tag % 8;
    if (kind === 0) varint();
    const length = kind === 2 ? varint() : { 0: 0, 1: 8, 5: 4 }[kind];
    if (length === undefined || at + length > message.length) {
      throw new Error('spiece.model is cut off or damaged');
    }
    fields.push([Math.floor(tag / 8), message.subarray(at, (at += length))]);
  }
  return fields;
}
