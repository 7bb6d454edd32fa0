/** Zip archives: what kind each is, and its files, held to the limits. */
import { unzip } from '../support/zip.ts';
import { opensWith, type InputFile } from './input-file.ts';
import { holdTo } from './limits.ts';
import { isClutter } from './names.ts';

/** Each entry's size by its name. Nothing is unpacked. */
function contentsOf({ path, bytes }: InputFile): Map<string, number> {
  const sizes = new Map<string, number>();
  unzip(bytes, path, (name, size) => {
    holdTo('files', sizes.set(name, size).size, path);
    return false;
  });
  return sizes;
}

/** macOS writes names in UTF-8 without saying so, and they then come as a letter a byte. */
function pathOf(name: string): string {
  const bytes = Uint8Array.from(name, (letter) => letter.charCodeAt(0));
  const unicode = new TextDecoder().decode(bytes);
  const isUnicode = !/[\u0100-\uffff]/.test(name) && !unicode.includes('\ufffd');
  return (isUnicode ? unicode : name).replaceAll('\\', '/');
}

/** Workbooks, documents and Unbraid's own runs are zip files too. */
export function zipKind(file: InputFile): 'archive' | 'xlsx' | 'document' | 'run' | null {
  if (!opensWith(file.bytes, 'PK\x03\x04') && !opensWith(file.bytes, 'PK\x05\x06')) return null;
  const names = [...contentsOf(file).keys()];
  if (names.includes('xl/workbook.xml')) return 'xlsx';
  if (names.includes('[Content_Types].xml') || names.includes('mimetype')) return 'document';
  const hasWeights = names.some((name) => name.endsWith('.safetensors'));
  return hasWeights && names.includes('manifest.json') ? 'run' : 'archive';
}

export function filesInZip({ path, bytes }: InputFile, bytesSoFar = 0): InputFile[] {
  let total = bytesSoFar;
  const entries = unzip(bytes, path, (name, size) => {
    if (/[/\\]$/.test(name) || isClutter(pathOf(name))) return false;
    holdTo('fileBytes', size, `${path}/${pathOf(name)}`);
    holdTo('bytes', (total += size), path);
    return true;
  });
  return Array.from(entries, ([name, contents]) => ({ path: pathOf(name), bytes: contents }));
}
