/**
 * SentencePiece's normalisation rules, which each model carries as a table. The JavaScript
 * tokenisers ignore it and guess, and so cut up joined emoji that the model saw whole.
 *
 * The table is a byte count, a double-array trie of that size over UTF-8, and then the
 * replacements, each ending in a zero byte.
 */

/** The Rust tokenisers look up a whole grapheme only if it has fewer bytes than this. */
const SHORT_GRAPHEME = 6;

export function characterMap(table: Uint8Array): (text: string) => string {
  const view = new DataView(table.buffer, table.byteOffset, table.length);
  const replacements = table.subarray(4 + view.getUint32(0, true));
  const unitAt = (node: number): number => view.getUint32(4 + 4 * node, true);
  const offsetOf = (unit: number): number => (unit >>> 10) << ((unit & 0x200) >>> 6);
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];
  const graphemes = new Intl.Segmenter();

  /** By the shortest rule that matches the start of the bytes. */
  function replacementOf(bytes: Uint8Array): string | null {
    let node = offsetOf(unitAt(0));
    for (const byte of bytes) {
      const unit = unitAt((node ^= byte));
      if (byte === 0 || (unit & 0x8000_00ff) !== byte) break;
      node ^= offsetOf(unit);
      if (unit & 0x100) {
        const start = unitAt(node) & 0x7fff_ffff;
        return decoder.decode(replacements.subarray(start, replacements.indexOf(0, start)));
      }
    }
    return null;
  }

  function normalise(segment: string): string {
    const bytes = encoder.encode(segment);
    return (
      (bytes.length < SHORT_GRAPHEME ? replacementOf(bytes) : null) ??
      Array.from(segment, (one) => replacementOf(encoder.encode(one)) ?? one).join('')
    );
  }

  const known = new Map<string, string>();
  return (text) =>
    Array.from(graphemes.segment(text), ({ segment }) => {
      if (!known.has(segment)) known.set(segment, normalise(segment));
      return known.get(segment);
    }).join('');
}
