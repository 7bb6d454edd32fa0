/** Bytes to text with `\n` line ends. */
import {
  getBOMEncoding,
  legacyHookDecode,
  normalizeEncoding,
} from '@exodus/bytes/encoding-browser.js';
import { chardet } from 'jschardet';
import { InputError } from '../support/errors.ts';
import { lineAt } from './formats/sheet.ts';
import type { InputFile } from './input-file.ts';
import { quoted } from '../support/wording.ts';

/**
 * What the detector chooses among, with the web's name for each. Given every encoding that it
 * knows, it takes small Western files for Greek or Arabic.
 */
const ENCODINGS: Record<string, string> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16le',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp1252: 'windows-1252',
};

/** English may run on for long before its first accent, but the detector is too slow for all of a large file. */
const DETECTED_BYTES = 8_000_000;

export interface Decoded {
  text: string;
  encoding: string;
  /** Set when the text may not be what its author wrote. */
  doubt?: string;
}

/** Null if the bytes are not text. */
export function decode({ path, bytes }: InputFile, chosen?: string): Decoded | null {
  const options = {
    includeEncodings: Object.keys(ENCODINGS),
    maxBytes: DETECTED_BYTES,
    compatNames: false,
  };
  const label = chosen?.toLowerCase() ?? ENCODINGS[chardet.detect(bytes, options).encoding ?? ''];
  if (!label) return null;
  if (!normalizeEncoding(label))
    throw new InputError(`${path}: there is no encoding ${quoted(label)}. Try windows-1252.`);
  const text = withPlainLines(legacyHookDecode(bytes, label));
  const encoding = getBOMEncoding(bytes) ?? label;

  const at = text.search(encoding === 'windows-1252' && !chosen ? /\P{ASCII}/u : /\ufffd/);
  if (at < 0) return { text, encoding };
  const from = Math.max(text.lastIndexOf('\n', at) + 1, at - 20);
  const example = quoted(text.slice(from, at + 30).split('\n')[0]);
  return {
    text,
    encoding,
    doubt: `was read as ${encoding}: line ${lineAt(text, at)} has ${example}`,
  };
}

/**
 * Python's CSV writer ends lines in \r\r\n on Windows, and DOS ended files in Ctrl-Z. Unicode's own
 * line ends count only where there are no others, as one inside a sentence would shift all the rest.
 */
function withPlainLines(text: string): string {
  const lineEnds = /[\r\n]/.test(text) ? /\r\r?\n|\r/g : /[\x85\u2028\u2029]/g;
  const plain = text.replace(lineEnds, '\n').replaceAll('\0', '');
  return plain.endsWith('\x1a') ? plain.slice(0, -1) : plain;
}
