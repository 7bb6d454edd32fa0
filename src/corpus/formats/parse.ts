/** Tells a file's format from its content, and parses it. Large libraries load only when needed. */
import { InputError } from '../../support/errors.ts';
import type { FileCorrection, TextFormat } from '../corrections.ts';
import { SAVED_RUN, type Log } from '../log.ts';
import { opensWith, type InputFile } from '../input-file.ts';
import { zipKind } from '../zip.ts';
import { findSeparator, findSwallowedRows, isQuotedColumn, parseDelimited } from './delimited.ts';
import { looksLikeJson, parseJson } from './json.ts';
import { isMarkup, parseMarkup } from './markup.ts';
import { isBook, isWrappedProse, parseProse } from './prose.ts';
import { linesOf, type Sheet } from './sheet.ts';

const UNREAD: [signature: string, advice: string][] = [
  ['%PDF-', 'a PDF; save its text as .txt'],
  ['{\\rtf', 'rich text; save it as plain text'],
  ['\xd0\xcf\x11\xe0', 'an old or password-protected Office file; save it as .xlsx or .txt'],
  ['\xff\xfe\0\0', 'UTF-32 text; save it as UTF-8'],
  ['\0\0\xfe\xff', 'UTF-32 text; save it as UTF-8'],
  ['[Script Info]', 'SubStation subtitles; save them as .srt'],
  ['BZh9', 'a bzip2 archive; unpack it first'],
  ['\xfd7zXZ', 'an xz archive; unpack it first'],
  ['7z\xbc\xaf', 'a 7-Zip archive; unpack it first'],
  ['Rar!\x1a', 'a RAR archive; unpack it first'],
  ['\x28\xb5\x2f\xfd', 'a Zstandard archive; unpack it first'],
];

/** Text copied from a chat or a README comes with its fence. */
function withoutFence(text: string): string {
  const opening = /^```\w*[^\S\n]*\n/.exec(text);
  const trimmed = text.trimEnd();
  return opening && trimmed.endsWith('\n```') ? trimmed.slice(opening[0].length, -3) : text;
}

function formatOf(text: string, path: string): TextFormat | 'page' | 'markup' {
  const start = text.slice(0, 5000).trimStart();
  if (start.startsWith('<') && /<tmx[\s>]/.test(start)) return 'tmx';
  if (/^<(\?xml|!doctype|html|head|body)\b/i.test(start) && !/<(seg|s)[ >]/.test(start))
    return 'page';
  if (isMarkup(text)) return 'markup';
  if (looksLikeJson(text, path)) return 'json';
  if (isBook(text)) return 'prose';
  if (findSeparator(text, path) !== null || isQuotedColumn(text, path)) return 'table';
  return isWrappedProse(text) ? 'prose' : 'lines';
}

/** Null means that the file was skipped, and the log says why. */
export async function parseFile(
  file: InputFile,
  correction: FileCorrection,
  log: Log,
): Promise<Sheet[] | null> {
  const { path, bytes } = file;
  const skip = (what: string): null => {
    log.report(path, { skipped: `it is ${what}` });
    log.warn(`${path} was not read: it is ${what}.`);
    return null;
  };

  const kind = zipKind(file);
  if (kind === 'xlsx') return (await import('./workbook.ts')).parseWorkbook(file);
  if (kind === 'run') {
    log.report(path, { skipped: SAVED_RUN });
    return null;
  }
  if (kind === 'document') return skip('an office document; save it as .txt, .csv or .xlsx');
  if (opensWith(bytes, 'PAR1\x15')) {
    return (await import('./parquet.ts')).parseParquet(file);
  }
  const unread = UNREAD.find(([signature]) => opensWith(bytes, signature));
  if (unread) return skip(unread[1]);
  if (opensWith(bytes, 'version https://git-lfs')) {
    throw new InputError(`${path} is a Git LFS pointer. Download the file that it stands for.`);
  }

  const decoded = (await import('../decode.ts')).decode(file, correction.encoding);
  if (!decoded) return skip('not text');
  const { encoding, doubt } = decoded;
  const text = withoutFence(decoded.text);
  const format = correction.format ?? (correction.separator ? 'table' : formatOf(text, path));
  if (format === 'page') return skip('HTML or XML, and not TMX');
  log.report(path, { encoding, format });
  if (doubt) log.warn(`${path} ${doubt}. If that is wrong, choose its encoding.`);

  switch (format) {
    case 'tmx':
      return [(await import('./tmx.ts')).parseTmx(path, text)];
    case 'markup':
      return [parseMarkup(path, text)];
    case 'json':
      return parseJson(path, text);
    case 'prose':
      return [parseProse(path, text, log)];
    case 'table': {
      const separator = correction.separator ?? findSeparator(text, path);
      const quoting = correction.quoting ?? (separator === null ? true : undefined);
      const sheet = parseDelimited(path, text, separator ?? '\t', quoting);
      const line = quoting ? undefined : findSwallowedRows(sheet);
      if (line)
        log.warn(
          `${path}, line ${line}: a quoted cell runs on over what look like whole rows. If its quotation marks are part of the text, turn quoting off.`,
        );
      return [sheet];
    }
    default:
      return [{ path, format, rows: linesOf(text, path).map((line) => [line]) }];
  }
}
