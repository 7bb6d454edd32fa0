/** Tables that name their own styles, by a column a style or by a column of labels. */
import type { Pairing } from '../corrections.ts';
import type { Log } from '../log.ts';
import { endsIn, has, keyOf, REFERENCE, SIDE, STYLE, wordsOf } from '../names.ts';
import { hasGuessedLabel, isNeutralityLayout } from '../table/roles.ts';
import { nameOf } from '../table/table.ts';
import { listed, quoted } from '../../support/wording.ts';
import { compareLines } from './alignment.ts';
import type { Block, Source, Strand } from './block.ts';
import { WITHOUT_PAIRS } from './pairing.ts';
import { styleAmong } from './references.ts';

/** "formal.ref2" and "formal_2" are more of "formal", but "sentence2" is not more of "sentence". */
function withoutNumbers(names: string[]): string[] {
  const stems = names.map((name) => {
    const stem = name.replace(/[._\s-]+ref(erence)?[._\s-]*\d*$|[._\s-]*\d+$/i, '');
    const isRepeatable = [STYLE, SIDE, REFERENCE, /^(rewrite|paraphrase)s?$/].some((kind) =>
      endsIn(stem, kind),
    );
    return isRepeatable ? stem : name;
  });
  return new Set(stems.map(keyOf)).size > 1 ? stems : names;
}

/** Beside a source and a target, a column called "reference" is more of the target. */
function withoutReferences(names: string[], { table, roles }: Source): string[] {
  const columns = names.map((style, at) => ({ style, texts: table.columns[roles.text[at]] }));
  const versions = columns.filter(({ style }) => !REFERENCE.test(keyOf(style)));
  const reference = columns.find((column) => !versions.includes(column));
  if (!reference || new Set(versions.map(({ style }) => keyOf(style))).size < 2) return names;
  const target = styleAmong(versions, reference.texts);
  return columns.map((column) => (target && !versions.includes(column) ? target : column.style));
}

function columnStyles(source: Source, all: readonly Source[]): string[] {
  const { table, roles } = source;
  if (isNeutralityLayout(table) && roles.text.join() === '3,4') return ['biased', 'neutral'];
  // Often only the training file has a header.
  const model = table.names
    ? source
    : all.find((other) => other.table.names && other.roles.text.join() === roles.text.join());
  if (model) {
    const names = withoutNumbers(roles.text.map((column) => nameOf(model.table, column)));
    const isOneName = names.every((name) => keyOf(name) === keyOf(names[0]));
    return isOneName
      ? names.map((name, index) => `${name} ${index + 1}`)
      : withoutReferences(names, model);
  }
  return roles.text.length === 2
    ? ['source', 'target']
    : roles.text.map((_, i) => `style ${i + 1}`);
}

export function blockOfTable(
  source: Source,
  all: readonly Source[],
  pairing: Pairing,
  log: Log,
): Block {
  const { table, roles } = source;
  if (roles.label !== null) {
    if (table.names?.[roles.label] && hasGuessedLabel(table, roles, source.correction)) {
      log.inform(
        `${table.path}: no column is named as a label, so the styles were taken from ${quoted(nameOf(table, roles.label))}.`,
      );
    }
    const strand = {
      source,
      texts: table.columns[roles.text[0]],
      style: table.columns[roles.label],
    };
    return { strands: [strand], part: table.path };
  }
  const styles = columnStyles(source, all);
  const strands = roles.text.map((column, index): Strand => {
    const style = styles[index];
    const isRepeat = styles.findIndex((other) => keyOf(other) === keyOf(style)) < index;
    const isNumbered = wordsOf(nameOf(table, column)).length > wordsOf(style).length;
    const reference = isRepeat || (isNumbered && has(nameOf(table, column), REFERENCE));
    return { source, texts: table.columns[column], style, reference };
  });
  if (
    pairing === 'auto' &&
    table.format !== 'tmx' &&
    compareLines(strands[0].texts, strands[1].texts).verdict === 'unrelated'
  ) {
    log.warn(
      `${table.path}: each row was read as a group, but the columns ${listed(styles.slice(0, 2).map(quoted))} do not seem to say the same things.`,
      WITHOUT_PAIRS,
    );
  }
  return { strands, part: table.path };
}
