/** A number that duplicates share. A million of these take far less room than a million strings. */

/** 53 bits over the text's letters, digits and symbols: case, spacing and marks make no difference. */
export function fingerprint(text: string): number {
  const isPlain = /^[ -~]*$/.test(text);
  const key = (isPlain ? text : text.normalize('NFKC').replace(/[\p{P}\s]/gu, '')).toLowerCase();
  const essence = key.replace(/[^a-z0-9\x80-\uffff]+/g, '') || text;
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < essence.length; at++) {
    const code = essence.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  high = Math.imul(high ^ low, 0x21f0aaad);
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
