/** The corpus check's figures. What they mean is said in the notes above them. */
import type { ReactNode } from 'react';
import type { CorpusCheck, StyleCheck } from '../../corpus/check/check.ts';
import { SPLITS } from '../../corpus/corpus.ts';
import { percent } from '../../corpus/wording.ts';
import { Card, formatCount, plural, StyleTag } from '../kit/index.ts';
import { cssColour } from '../theme/theme.ts';

function figuresOf(check: CorpusCheck): { name: string; value: string; note: string }[] {
  const { sentences, groups, references, classifier, unknown, identicalGroups } = check;
  return [
    {
      name: 'Sentences',
      value: formatCount(sentences),
      note:
        (groups > 0 ? `in ${plural(groups, 'group')}` : 'without pairs') +
        (references > 0 ? `, with ${plural(references, 'reference')}` : ''),
    },
    {
      name: 'Style told by words',
      value: classifier ? percent(classifier.accuracy) : '–',
      note: classifier
        ? `chance ${percent(classifier.chance)}, n = ${formatCount(classifier.examples)}`
        : 'too few sentences to try',
    },
    {
      name: 'Unknown words',
      value: unknown === null ? '–' : percent(unknown),
      note: `held out; vocabulary ${formatCount(check.vocabularySize)}`,
    },
    {
      name: 'Duplicates',
      value: formatCount(check.duplicates),
      note: groups > 0 ? `and ${plural(identicalGroups, 'identical group')}` : 'within a style',
    },
    { name: 'Overlap', value: formatCount(check.overlap), note: 'held out, yet in training' },
  ];
}

function Lengths({
  style,
  index,
  most,
}: {
  style: StyleCheck;
  index: number;
  most: number;
}): ReactNode {
  const tallest = Math.max(...style.lengths) || 1;
  return (
    <svg
      className="data-lengths"
      viewBox={`0 0 ${style.lengths.length} 1`}
      preserveAspectRatio="none"
      aria-hidden
    >
      {style.lengths.map((share, length) => (
        <rect
          key={length}
          x={length}
          y={1 - share / tallest}
          width={0.85}
          height={share / tallest}
          fill={cssColour(length > most ? 'line-strong' : index)}
        />
      ))}
    </svg>
  );
}

export function CheckCard({ check }: { check: CorpusCheck }): ReactNode {
  return (
    <Card title="Corpus check">
      <dl className="data-figures">
        {figuresOf(check).map(({ name, value, note }) => (
          <div key={name}>
            <dt className="small muted">{name}</dt>
            <dd>
              <b className="number">{value}</b> <span className="small muted">{note}</span>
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
                  <Lengths style={style} index={index} most={check.maxLength} />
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
