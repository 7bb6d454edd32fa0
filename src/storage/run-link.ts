/** A link that opens a run file by its address. docs/formats.md describes it. */
import { InputError } from '../support/errors.ts';
import { DOWNLOAD_HOSTS } from '../support/security-policy.ts';

const ROUTE = '#/train?';
const GITHUB_FILES = 'https://raw.githubusercontent.com';

export function linkToRunFile(address: string, base: string): string {
  return new URL(`${ROUTE}${new URLSearchParams({ run: fileAt(address, base).href })}`, base).href;
}

/** Null for an address that is not such a link. */
export function readRunLink(link: string): URL | null {
  const { hash } = new URL(link);
  if (!hash.startsWith(`${ROUTE}run=`)) return null;
  return fileAt(new URLSearchParams(hash.slice(ROUTE.length)).get('run')!, link);
}

/** The browser would block any other host, and say only that the fetch failed. */
function fileAt(address: string, base: string): URL {
  // People copy the address of the page that shows a file, not that of the file.
  const direct = address
    .trim()
    .replace(/^https:\/\/github\.com(\/[^/]+\/[^/]+)\/(?:blob|raw)\//, `${GITHUB_FILES}$1/`)
    .replace(/^(https:\/\/huggingface\.co(?:\/[^/]+){2,3}?)\/blob\//, '$1/resolve/');
  if (direct === '' || !URL.canParse(direct, base)) {
    throw new InputError(`"${address}" is not the address of a file.`);
  }
  const url = new URL(direct, base);
  const isAt = (host: string): boolean =>
    host.includes('*')
      ? url.protocol === 'https:' && url.origin.endsWith(host.split('*')[1])
      : url.origin === host;
  if ([new URL(base).origin, ...DOWNLOAD_HOSTS].some(isAt)) return url;
  throw new InputError(
    `The studio fetches files only from its own site, the Hugging Face hub and GitHub, and not from ${url.host ? url.origin : url.protocol}. Put the run file on one of those, or download it and drop it on this page.`,
  );
}
