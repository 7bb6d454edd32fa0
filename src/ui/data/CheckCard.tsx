/** The corpus check's figures. What they mean is said in the notes above them. */
import type { ReactNode } from 'react';
import type { CorpusCheck } from '../../corpus/check/check.ts';
import { SPLITS } from '../../corpus/corpus.ts';
import { percent } from '../../support/wording.ts';
import { Card, formatCount, plural, StyleTag } from '../kit/index.ts';
import { cssColour } from '../theme/theme.ts';

function figuresOf(check: CorpusCheck): [name: string, value: string, note: string][] {
  const { sentences, groups, references, classifier, unknown } = check;
  const pairs = groups > 0 ? `in ${plural(groups, 'group')}` : 'without pairs';
  const extra = references > 0 ? `, with ${plural(references, 'reference')}` : '';
  const chance = classifier
    ? `chance ${percent(classifier.chance)}, n = ${formatCount(classifier.examples)}`
    : 'too few sentences to try';
  const vocabulary = `held out; vocabulary ${formatCount(check.vocabularySize)}`;
  const identical = `and ${plural(check.identicalGroups, 'identical group')}`;
  return [
    ['Sentences', formatCount(sentences), pairs + extra],
    ['Style told by words', classifier ? percent(classifier.accuracy) : '–', chance],
    ['Unknown words', unknown === null ? '–' : percent(unknown), vocabulary],
    ['Duplicates', formatCount(check.duplicates), groups > 0 ? identical : 'within a style'],
    ['Overlap', formatCount(check.overlap), 'held out, yet in training'],
  ];
}

/** A histogram of one style's sentence lengths, grey where they are too long. */
function Lengths({ check, style }: { check: CorpusCheck; style: number }): ReactNode {
  const { lengths } = check.styles[style];
  const tallest = Math.max(...lengths) || 1;
  return (
    <svg
      className="data-lengths"
      viewBox={`0 0 ${lengths.length} 1`}
      preserveAspectRatio="none"
      aria-hidden
    >
      {lengths.map((share, length) => (
        <rect
          key={length}
          x={length}
          y={1 - share / tallest}
          width={0.85}
          height={share / tallest}
          fill={cssColour(length > check.maxLength ? 'line-strong' : style)}
        />
      ))}
    </svg>
  );
}

/** A check that `isStale` is of the corpus before its last correction. */
export function CheckCard({
  check,
  isStale,
}: {
  check: CorpusCheck;
  isStale?: boolean;
}): ReactNode {
  return (
    <Card
      title="Corpus check"
      className="data-check"
      actions={isStale && <span className="small">Out of date. Checking again…</span>}
    >
      <dl className="data-figures">
        {figuresOf(check).map(([name, value, note]) => (
          <div key={name}>
            <dt className="small muted">{name}</dt>
            <dd>
              <strong className="number">{value}</strong>{' '}
              <span className="small muted">{note}</span>
            </dd>
          </div>
        ))}
      </dl>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so keys must reach it */}
      <div className="table-scroll" tabIndex={0}>
        <table className="table data-styles" aria-label="Styles">
          <thead>
            <tr>
              <th scope="col">Style</th>
              {SPLITS.map((split) => (
                <th key={split} scope="col" className="numeric">
                  {split}
                </th>
              ))}
              <th scope="col">Tokens, and median</th>
              <th scope="col" className="numeric">
                Over {check.maxLength}
              </th>
              <th scope="col">Given away by</th>
            </tr>
          </thead>
          <tbody>
            {check.styles.map((style, index) => (
              <tr key={style.name}>
                <th scope="row">
                  <StyleTag index={index} name={style.name} />
                </th>
                {SPLITS.map((split) => (
                  <td key={split} className="numeric">
                    {formatCount(style.sentences[split])}
                  </td>
                ))}
                <td className="number">
                  <Lengths check={check} style={index} />
                  {style.medianLength}
                </td>
                <td className="numeric">{percent(style.tooLong)}</td>
                <td>
                  {style.giveaways.map(({ word, share, elsewhere }) => (
                    <bdi
                      key={word}
                      className="data-word"
                      title={`In ${percent(share)} of its sentences, and ${percent(elsewhere)} of the others`}
                    >
                      {word}{' '}
                    </bdi>
                  ))}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}
