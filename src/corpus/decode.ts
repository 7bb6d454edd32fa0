/** Bytes to text with `\n` line ends, in whatever encoding they were saved. */
import { InputError } from '../support/errors.ts';
import { opensWith, type InputFile } from './input-file.ts';
import { counted, quoted } from './wording.ts';

export interface Decoded {
  text: string;
  encoding: string;
  /** Set when the text may not be what its author wrote. */
  doubt?: string;
}

const SAMPLE_BYTES = 65_536;

const BYTE_ORDER_MARKS = [
  ['\xff\xfe\0\0', 'utf-32le'],
  ['\0\0\xfe\xff', 'utf-32be'],
  ['\xff\xfe', 'utf-16le'],
  ['\xfe\xff', 'utf-16be'],
];

/** Bytes 0x80 to 0x9F. Node 20 decodes Windows-1252 as Latin-1, which has control codes there. */
const WINDOWS_EXTRAS = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let text = '';
  for (let at = 0; at + 4 <= bytes.length; at += 4) {
    const point = view.getUint32(at, littleEndian);
    text += String.fromCodePoint(point <= 0x10ffff ? point : 0xfffd);
  }
  return text;
}

function decodeAs(bytes: Uint8Array, encoding: string): string {
  if (/^utf-32[lb]e$/.test(encoding)) return decodeUtf32(bytes, encoding.endsWith('le'));
  const decoder = new TextDecoder(encoding);
  const text = decoder.decode(bytes);
  if (decoder.encoding !== 'windows-1252') return text;
  return text.replace(/[\x80-\x9f]/g, (code) => WINDOWS_EXTRAS[code.charCodeAt(0) - 0x80]);
}

function canDecode(encoding: string): boolean {
  try {
    decodeAs(new Uint8Array(), encoding);
    return true;
  } catch {
    return false;
  }
}

/** Without a byte-order mark, UTF-16 shows in the zero halves of its spaces and line ends. */
function wideEncoding(bytes: Uint8Array): string | undefined {
  const marked = BYTE_ORDER_MARKS.find(([mark]) => opensWith(bytes, mark));
  if (marked) return marked[1];
  const blanks = { 'utf-16le': 0, 'utf-16be': 0, narrow: 0 };
  const isBlank = (byte: number): boolean => byte === 0x20 || byte === 0x0a;
  for (let at = 0; at < Math.min(bytes.length, SAMPLE_BYTES); at += 2) {
    const [first, second] = [bytes[at], bytes[at + 1]];
    if (isBlank(first)) blanks[second === 0 ? 'utf-16le' : 'narrow']++;
    else if (isBlank(second)) blanks[first === 0 ? 'utf-16be' : 'narrow']++;
  }
  return (['utf-16le', 'utf-16be'] as const).find((order) => blanks[order] > blanks.narrow);
}

/** The length of the UTF-8 character of several bytes that starts here; 0 if none does. */
function sequenceAt(bytes: Uint8Array, at: number): number {
  const lead = bytes[at];
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  for (let i = 1; i < length; i++) if ((bytes[at + i] & 0xc0) !== 0x80) return 0;
  return length;
}

/** How a file's bytes above ASCII fall. `inRuns` counts those that follow two others. */
function survey(bytes: Uint8Array): { sound: number; stray: number; inRuns: number } {
  const counts = { sound: 0, stray: 0, inRuns: 0 };
  for (let at = 0, end = 0; at < bytes.length; at++) {
    if (bytes[at] < 0x80) continue;
    if (at >= end) end = at + sequenceAt(bytes, at);
    counts[at < end ? 'sound' : 'stray']++;
    if (bytes[at - 1] >= 0x80 && bytes[at - 2] >= 0x80) counts.inRuns++;
  }
  return counts;
}

/** UTF-8 with some bytes that are not, most likely pasted in from a Windows-1252 file. */
function decodeMixed(bytes: Uint8Array): string {
  const decoder = new TextDecoder();
  const strays = decodeAs(
    Uint8Array.from({ length: 256 }, (_, byte) => byte),
    'windows-1252',
  );
  let [text, from] = ['', 0];
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] < 0x80) continue;
    const length = sequenceAt(bytes, at);
    if (length > 0) at += length - 1;
    else {
      text += decoder.decode(bytes.subarray(from, at)) + strays[bytes[at]];
      from = at + 1;
    }
  }
  return text + decoder.decode(bytes.subarray(from));
}

/** For scripts other than Latin. English round them would only sway the guess, so it is left out. */
async function guessEncoding(bytes: Uint8Array): Promise<string | undefined> {
  const { analyse } = (await import('chardet')).default;
  const start = bytes.findIndex((byte) => byte >= 0x80);
  const sample = bytes
    .subarray(start, start + SAMPLE_BYTES)
    .filter((byte, at, all) => byte >= 0x80 || all[at - 1] >= 0x80);
  return analyse(sample)
    .map(({ name }) => name.toLowerCase())
    .find((name) => !name.startsWith('utf') && canDecode(name));
}

/** "line 29 reads ...", for the line that holds the byte at `offset`. */
function showLine(bytes: Uint8Array, offset: number, encoding: string): string {
  const before = bytes.subarray(0, offset);
  const line = before.reduce((sum, byte) => sum + Number(byte === 0x0a), 1);
  const from = Math.max(before.lastIndexOf(0x0a) + 1, offset - 20);
  const nearby = bytes.subarray(from, offset + 30);
  const text = encoding === 'utf-8' ? decodeMixed(nearby) : decodeAs(nearby, encoding);
  return `line ${line} has ${quoted(text.split(/[\r\n]/)[0])}`;
}

function firstStray(bytes: Uint8Array): number {
  let at = 0;
  while (bytes[at] < 0x80 || sequenceAt(bytes, at) > 0) at += sequenceAt(bytes, at) || 1;
  return at;
}

async function detect(bytes: Uint8Array): Promise<Decoded> {
  const wide = wideEncoding(bytes);
  if (wide) return { text: decodeAs(bytes, wide), encoding: wide };
  const { sound, stray, inRuns } = survey(bytes);
  if (stray === 0) return { text: decodeAs(bytes, 'utf-8'), encoding: 'utf-8' };

  const isForeign = inRuns > (sound + stray) / 3;
  // Text in an East Asian encoding passes for UTF-8 here and there by chance.
  if (sound > (isForeign ? 2 * stray : stray / 10)) {
    const example = showLine(bytes, firstStray(bytes), 'utf-8');
    const doubt = `is UTF-8 but for ${counted(stray, 'stray byte')}, read as Windows-1252: ${example}`;
    return { text: decodeMixed(bytes), encoding: 'utf-8', doubt };
  }
  const encoding = (isForeign && (await guessEncoding(bytes))) || 'windows-1252';
  const example = showLine(bytes, firstStray(bytes), encoding);
  const doubt = `is not UTF-8, and was read as ${encoding}: ${example}. If that is wrong, choose its encoding`;
  return { text: decodeAs(bytes, encoding), encoding, doubt };
}

export async function decode({ path, bytes }: InputFile, chosen?: string): Promise<Decoded> {
  const encoding = chosen?.toLowerCase();
  if (encoding !== undefined && !canDecode(encoding)) {
    throw new InputError(`${path}: there is no encoding ${quoted(encoding)}. Try windows-1252.`);
  }
  const decoded: Decoded = encoding
    ? { text: decodeAs(bytes, encoding), encoding }
    : await detect(bytes);
  // Python's CSV writer ends lines in \r\r\n on Windows, and DOS ended files in Ctrl-Z. Unicode's own
  // line ends count only where there are no others, as one inside a sentence would shift all the rest.
  const lineEnds = /[\r\n]/.test(decoded.text) ? /\r\r?\n|\r/g : /[\x85\u2028\u2029]/g;
  const text = decoded.text
    .replace(lineEnds, '\n')
    .replaceAll('\0', '')
    .replace(/^\ufeff/, '');
  const lost = text.indexOf('\ufffd');
  if (lost >= 0 && !decoded.doubt) {
    const line = text.slice(0, lost).split('\n').length;
    decoded.doubt = `has characters that were lost or are not ${decoded.encoding}, first on line ${line}`;
  }
  return { ...decoded, text: text.endsWith('\x1a') ? text.slice(0, -1) : text };
}

/** Text has few control codes, even with stray bytes in it. */
export function isBinary(bytes: Uint8Array): boolean {
  if (wideEncoding(bytes)) return false;
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const controls = sample.filter((byte) => byte < 9 || (byte > 13 && byte < 26)).length;
  return controls > 2 + sample.length / 25;
}
