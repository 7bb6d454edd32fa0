/** `unbraid inspect`: how files are read, and what the corpus check makes of them. */
import { Option, type Command } from 'commander';
import { adviceOn } from '../corpus/check/advice.ts';
import { checkCorpus, type CorpusCheck } from '../corpus/check/check.ts';
import { accountLines, corpusIn } from '../engine/corpus.ts';
import { defaultLimits } from '../methods/default-limits.ts';
import { SPLITS, type Corpus } from '../corpus/corpus.ts';
import { factsOf, type FileReport } from '../corpus/log.ts';
import { whyUntrainable } from '../corpus/trainable.ts';
import { counted, figure, listed, percent, quoted } from '../support/wording.ts';
import { chunked } from '../support/arrays.ts';
import { addCorpusFlags, withRemedy, type CorpusFlags } from './corpus-flags.ts';
import { loadCorpusFromPaths, readFromPaths } from './corpus-input.ts';
import { print } from '../support/node/terminal.ts';
import { recommendationLines } from './recommend.ts';
import { aligned } from './report-text.ts';

const FILES_SHOWN = 40;

interface InspectFlags extends CorpusFlags {
  dump?: true;
  json?: true;
}

export function register(program: Command): void {
  const command = program
    .command('inspect')
    .description('show how files are read, and check the corpus')
    .argument('[files...]', 'files, folders or archives (default: the built-in corpus)')
    .option('--dump', 'print a JSON line a sentence: text, style, group, split')
    .addOption(new Option('--json', 'print the reading and the check as JSON').conflicts('dump'))
    .action(inspect);
  addCorpusFlags(command);
}

async function inspect(paths: string[], flags: InspectFlags): Promise<void> {
  if (flags.dump) return dump(await loadCorpusFromPaths(paths, flags));
  const reading = await readFromPaths(paths, flags);
  const corpus = corpusIn(reading, withRemedy);
  const check = checkCorpus(corpus, defaultLimits(corpus));
  const { files, leftOut } = reading;
  const notes = [...reading.notes, ...adviceOn(check)];
  const untrainable = whyUntrainable(corpus);
  if (untrainable) notes.push({ tone: 'warning', text: untrainable });
  if (flags.json) return print(JSON.stringify({ name: corpus.name, files, leftOut, notes, check }));

  const more =
    files.length > FILES_SHOWN ? [`and ${counted(files.length - FILES_SHOWN, 'more file')}`] : [];
  const sections = [
    [...files.slice(0, FILES_SHOWN).flatMap(describeFile), ...more],
    describeCheck(corpus.name, check),
    [...accountLines({ notes, leftOut }, withRemedy), ...(await recommendationLines(corpus))],
  ];
  const text = sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
  // A label or a file name could hold codes that a terminal obeys.
  await print(text.replace(/(?!\n)\p{Cc}/gu, '\ufffd'));
}

async function dump({ sentences, styles }: Corpus): Promise<void> {
  for (const chunk of chunked(sentences, 1000)) {
    const lines = chunk.map(({ text, style, group, split }) =>
      JSON.stringify({ text, style: styles[style], group, split }),
    );
    await print(lines.join('\n'));
  }
}

function describeFile(file: FileReport): string[] {
  const { path, columns = [], firstRows = [] } = file;
  const roles = columns.map(({ name, role }) => `${quoted(name)} (${role})`);
  return [
    `${path}: ${factsOf(file).join(', ')}`,
    ...(columns.length > 1 ? [`  columns: ${listed(roles, 12)}`] : []),
    ...firstRows.slice(0, 2).map((row) => `  ${row.slice(0, 12).map(quoted).join(' ')}`),
  ];
}

function describeCheck(name: string, check: CorpusCheck): string[] {
  const { classifier, unknown } = check;
  const rows = [
    ['style', ...SPLITS, 'median length', `over ${check.maxLength}`, 'given away by'],
    ...check.styles.map((style) => [
      style.name,
      ...SPLITS.map((split) => figure(style.sentences[split])),
      String(style.medianLength),
      percent(style.tooLong),
      style.giveaways.map(({ word }) => word).join(' '),
    ]),
  ];
  const isFigure = (column: number): boolean => column > 0 && column < rows[0].length - 1;
  const references =
    check.references > 0 ? `, ${counted(check.references, 'reference')} among them` : '';
  return [
    `${name}: ${counted(check.sentences, 'sentence')}${references}, ${check.groups > 0 ? counted(check.groups, 'group') : 'no pairs'}`,
    ...aligned(rows, isFigure).map((row) => `  ${row}`),
    `Repeats: ${counted(check.duplicates, 'duplicate')}, ${counted(check.identicalGroups, 'identical group')}, ${figure(check.overlap)} held out but also in training`,
    `Vocabulary of the ${check.preset} preset: ${counted(check.vocabularySize, 'word')}${unknown === null ? '' : `, which lacks ${percent(unknown)} of held-out tokens`}`,
    classifier
      ? `Word classifier: right ${percent(classifier.accuracy)} of the time on ${figure(classifier.examples)} validation sentences (chance ${percent(classifier.chance)})`
      : 'Word classifier: too few validation sentences to try it',
  ];
}
