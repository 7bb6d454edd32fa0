/** The maps' sentences as a table: all of them, or those that were lassoed or searched for. */
import { SearchX, TextIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { SPACES, type Space } from '../../../evaluation/frame.ts';
import { TableMenu } from '../../export/FigureMenu.tsx';
import { Empty, formatNumber, usePaged, type Table } from '../../kit/index.ts';
import { useFound, useScene } from '../scene.ts';
import { useView } from '../view.ts';
import { MarkingWords } from './MarkingWords.tsx';
import { SentenceButton } from './Sentence.tsx';

const ARROWS = { ascending: '↑', descending: '↓' };

interface Order {
  space: Space;
  way: 'ascending' | 'descending';
}

export function Sentences(): ReactNode {
  const { sample, styles, frame } = useScene();
  const found = useFound() ?? [...sample.keys()];
  const [order, setOrder] = useState<Order | null>(null);
  const selected = useView((view) => view.selected);
  const keys = order && frame?.maps[order.space]?.confidence;
  const sign = order?.way === 'descending' ? -1 : 1;
  const indices = keys ? found.toSorted((a, b) => sign * (keys[a] - keys[b])) : found;
  const [shown, more] = usePaged(indices, 40);
  if (!frame)
    return <Empty icon={TextIcon} title="The held-out sentences come with the first maps" />;
  if (found.length === 0) return <Empty icon={SearchX} title="No sentence on the maps matches" />;

  const confidence = (index: number): (number | null)[] =>
    SPACES.map((space) => frame.maps[space]?.confidence[index] ?? null);
  const table = (): Table => ({
    title: `Sentences at step ${frame.step}`,
    columns: ['Sentence', 'Style', ...SPACES.map((space) => `Probe confidence from ${space}`)],
    textColumns: ['Sentence'],
    rows: indices.map((i) => [sample[i].text, styles[sample[i].style], ...confidence(i)]),
  });

  /** Sorts by a probe's confidence, its mistakes first. */
  function probeHeading(space: Space): ReactNode {
    const way = order?.space === space ? order.way : undefined;
    return (
      <th key={space} scope="col" className="numeric" aria-sort={way}>
        <button
          type="button"
          className="sort"
          title={`Sort by the probability that a probe on the ${space} vector gives to the true style`}
          onClick={() => setOrder({ space, way: way === 'ascending' ? 'descending' : 'ascending' })}
        >
          Probe on {space} <span aria-hidden>{way ? ARROWS[way] : '↕'}</span>
        </button>
      </th>
    );
  }

  return (
    <>
      <MarkingWords />
      <table className="table bench-table" aria-label="Sentences">
        <thead>
          <tr>
            <th scope="col">
              <div className="row">
                Sentence <TableMenu table={table} />
              </div>
            </th>
            <th scope="col" className="style-column">
              Style
            </th>
            {SPACES.map(probeHeading)}
          </tr>
        </thead>
        <tbody>
          {shown.map((index) => (
            <tr key={index} aria-current={index === selected || undefined}>
              <td>
                <SentenceButton index={index} />
              </td>
              <td className="style-column small">
                <bdi className="truncate">{styles[sample[index].style]}</bdi>
              </td>
              {confidence(index).map((value, space) => (
                <td key={space} className="numeric small">
                  {formatNumber(value, 2)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}
