/** Which sentences a file of references rewrites, and into which style. */
import { InputError } from '../../support/errors.ts';
import { UnclearError, type Log } from '../log.ts';
import { FIRST_STYLE, has, keyOf, SIDE, STYLE, SYSTEM } from '../names.ts';
import { counted } from '../../support/wording.ts';
import { compareLines, overlapOf } from './alignment.ts';
import { isEquallyLong, lengthOf } from './block.ts';
import { pathOf, unequal, type List } from './pairing.ts';

interface Version {
  style: string;
  texts: string[];
}

/**
 * Of several versions of the same sentences, the style that a reference is more of, if any. That is
 * never a source or a system's output, and under an unfamiliar name the text must show it.
 */
export function styleAmong(versions: Version[], reference: string[]): string | undefined {
  const [closest] = versions
    .filter(({ style }) => !has(style, FIRST_STYLE) && !has(style, SYSTEM))
    .toSorted((a, b) => overlapOf(b.texts, reference) - overlapOf(a.texts, reference));
  if (!closest) return undefined;
  const areFamiliar = versions.every(
    ({ style }) => STYLE.test(keyOf(style)) || SIDE.test(keyOf(style)),
  );
  const isApart = ({ style, texts }: Version): boolean =>
    style === closest.style ||
    overlapOf(closest.texts, texts) < overlapOf(closest.texts, reference);
  return areFamiliar || versions.every(isApart) ? closest.style : undefined;
}

/**
 * The files that a reference may rewrite, the likeliest first. GYAFC names a reference for its own
 * style and Yelp for its source's, so the text decides where the name cannot.
 */
function sourcesOf(reference: List, lists: readonly List[]): { list: List; isAligned: boolean }[] {
  const isNamed = !/^\d+$/.test(reference.style);
  return lists
    .filter(({ source }) => [null, source.split].includes(reference.source.split))
    .flatMap((list) => {
      const { verdict, strength } = compareLines(list.texts, reference.texts);
      const isEqual = isEquallyLong(list.texts, reference.texts);
      const merits = [
        verdict !== 'unrelated',
        isNamed && keyOf(list.style) !== keyOf(reference.style),
        isNamed && list.part === reference.part,
        isEqual,
      ];
      const merit =
        merits.reduce((sum, each) => 2 * sum + Number(each), 0) +
        strength / (1 + Math.abs(strength)) / 2;
      const isAligned = verdict === 'aligned';
      return isEqual || isAligned ? { list, merit, isAligned } : [];
    })
    .toSorted((a, b) => b.merit - a.merit);
}

/** Each list's references, in their styles. Under `null` are those that are read without a source. */
export function attachReferences(
  references: readonly List[],
  lists: readonly List[],
  isPaired: boolean,
  log: Log,
): Map<List | null, List[]> {
  const styles = [...new Map(lists.map(({ style }) => [keyOf(style), style])).values()];
  const found = references.map((reference) => {
    const sources = sourcesOf(reference, lists);
    const versions = sources.flatMap(({ list, isAligned }) => (isAligned ? list : []));
    const hasRivals = versions.some(({ style }) => style !== versions[0].style);
    const closest = hasRivals ? styleAmong(versions, reference.texts) : undefined;
    return { reference, source: sources.at(0)?.list, closest, isApart: hasRivals && !closest };
  });
  const standApart = found.some(({ isApart }) => isApart);

  function styleOf(reference: List, source: List, closest?: string): string {
    const others = styles.filter((style) => keyOf(style) !== keyOf(source.style));
    const isKnown = others.some((style) => keyOf(style) === keyOf(reference.style));
    if (reference.source.correction.style || (isKnown && !standApart)) return reference.style;
    if (closest) return closest;
    const isNew = /\D/.test(reference.style) && !styles.includes(reference.style);
    if (others.length === 0 || standApart) return isNew ? reference.style : 'reference';
    if (others.length === 1) return others[0];
    throw new InputError(
      `${pathOf(reference)} rewrites ${pathOf(source)}, but into which style? Give the file a style.`,
    );
  }

  const attached = new Map<List | null, List[]>();
  const attach = (source: List | null, list: List): unknown =>
    attached.set(source, [...(attached.get(source) ?? []), list]);
  for (const { reference, source, closest } of found) {
    const { unpair } = reference.source.correction;
    if (source && !unpair && isEquallyLong(source.texts, reference.texts))
      attach(source, { ...reference, style: styleOf(reference, source, closest), reference: true });
    else if (unpair && source)
      attach(null, { ...reference, style: styleOf(reference, source, closest) });
    else if (unpair || !isPaired)
      attach(null, { ...reference, style: reference.style || 'reference' });
    else if (source) throw unequal(source, { ...reference, reference: true }, log);
    else {
      throw new UnclearError(
        `${pathOf(reference)} is named as a reference, but no file of sentences has its ${counted(lengthOf(reference.texts), 'line')}.`,
        { label: 'Go on without it', corrections: { skip: pathOf(reference) } },
      );
    }
  }
  return attached;
}
