/** The licences of the packages and fonts that the build holds, which must travel with it. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
}

/** `files` are all that the bundlers read. */
export function noticesFor(files: readonly string[]): string {
  const folders = files
    .filter((file) => !file.startsWith('(disabled)'))
    .flatMap((file) => PACKAGE_FOLDER.exec(file.replaceAll('\\', '/').replace('\0', '')) ?? []);
  const notices = new Set([...new Set(folders)].map(noticeOf));
  return [
    'Unbraid is under the MIT licence. It holds the following works of others, each under its own.',
    ...[...notices].toSorted(),
  ].join(`\n\n${'='.repeat(80)}\n`);
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const manifest: Manifest = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));

  const title = `${manifest.name} ${manifest.version}${manifest.license ? ` (${manifest.license})` : ''}`;
  return [title, ...(texts.length > 0 ? texts.map(read) : [standardText(manifest)])].join('\n\n');
}

/** For a package that names its licence and does not include it. */
function standardText({ name, license, author }: Manifest): string {
  const holder = (typeof author === 'object' ? author.name : author) || `the authors of ${name}`;
  const texts = String(license)
    .split(' AND ')
    .map((id) => readFileSync(join(import.meta.dirname, 'licences', `${id}.txt`), 'utf8').trim());
  return [`Copyright ${holder}`, ...texts].join('\n\n');
}
