/** A number that duplicates share. A million of these take far less room than a million strings. */

const isSkipped = (code: number): boolean =>
  code < 0x80 && !(code >= 0x61 && code <= 0x7a) && !(code >= 0x30 && code <= 0x39);

/** 53 bits over the text's letters, digits and symbols: case, spacing and marks make no difference. */
export function fingerprint(text: string): number {
  const isPlain = /^[ -~]*$/.test(text);
  const key = (isPlain ? text : text.normalize('NFKC').replace(/[\p{P}\s]/gu, '')).toLowerCase();
  // A text that is nothing but marks is known by those.
  const hasWords = /[a-z0-9\x80-\uffff]/.test(key);
  const essence = hasWords ? key : text;
  let low = 0x811c9dc5 | 0;
  let high = 0x9e3779b9 | 0;
  for (let at = 0; at < essence.length; at++) {
    const code = essence.charCodeAt(at);
    if (hasWords && isSkipped(code)) continue;
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  high = Math.imul(high ^ low, 0x21f0aaad);
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
