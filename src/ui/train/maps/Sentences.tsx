/** The maps' sentences as a table: all of them, or those that were lassoed or searched for. */
import { SearchX, TextIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { SPACES, type Space } from '../../../evaluation/frame.ts';
import { TableMenu } from '../../export/FigureMenu.tsx';
import { Button, Empty, formatCount, formatNumber, type Table } from '../../kit/index.ts';
import { useFound, type Scene } from '../scene.ts';
import { useView } from '../view.ts';
import { SentenceButton } from './SentenceButton.tsx';

const PAGE = 40;
const ARROWS = { ascending: '↑', descending: '↓' };

interface Order {
  space: Space;
  way: 'ascending' | 'descending';
}

export function Sentences({ scene }: { scene: Scene }): ReactNode {
  const { sample, styles, frame } = scene;
  const found = useFound(sample) ?? [...sample.keys()];
  const [order, setOrder] = useState<Order | null>(null);
  const selected = useView((view) => view.selected);
  const [shown, setShown] = useState(PAGE);
  if (!frame)
    return <Empty icon={TextIcon} title="The held-out sentences come with the first maps" />;
  if (found.length === 0) return <Empty icon={SearchX} title="No sentence on the maps matches" />;

  const keys = order && frame.maps[order.space]?.confidence;
  const sign = order?.way === 'descending' ? -1 : 1;
  const indices = keys ? found.toSorted((a, b) => sign * (keys[a] - keys[b])) : found;
  const confidence = (index: number): (number | null)[] =>
    SPACES.map((space) => frame.maps[space]?.confidence[index] ?? null);
  const table = (): Table => ({
    title: `Sentences at step ${frame.step}`,
    columns: ['Sentence', 'Style', ...SPACES.map((space) => `Probe confidence from ${space}`)],
    textColumns: ['Sentence'],
    rows: indices.map((i) => [sample[i].text, styles[sample[i].style], ...confidence(i)]),
  });
  return (
    <>
      <table className="table bench-table" aria-label="Sentences">
        <thead>
          <tr>
            <th scope="col">
              <div className="row">
                Sentence <TableMenu table={table} />
              </div>
            </th>
            <th scope="col">Style</th>
            {SPACES.map((space) => (
              <ProbeHeading key={space} space={space} order={order} onOrder={setOrder} />
            ))}
          </tr>
        </thead>
        <tbody>
          {indices.slice(0, shown).map((index) => (
            <tr key={index} aria-current={index === selected || undefined}>
              <td>
                <SentenceButton scene={scene} index={index} />
              </td>
              <td className="small">
                <bdi className="style-name truncate">{styles[sample[index].style]}</bdi>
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
      {indices.length > shown && (
        <Button variant="quiet" size="small" onClick={() => setShown(shown + 5 * PAGE)}>
          Show more ({formatCount(indices.length - shown)} left)
        </Button>
      )}
    </>
  );
}

interface ProbeHeadingProps {
  space: Space;
  order: Order | null;
  onOrder: (order: Order) => void;
}

/** Sorts by a probe's confidence, its mistakes first. */
function ProbeHeading({ space, order, onOrder }: ProbeHeadingProps): ReactNode {
  const way = order?.space === space ? order.way : undefined;
  return (
    <th scope="col" className="numeric" aria-sort={way}>
      <button
        type="button"
        className="sort"
        title={`Sort by the probability that a probe on the ${space} vector gives to the true style`}
        onClick={() => onOrder({ space, way: way === 'ascending' ? 'descending' : 'ascending' })}
      >
        Probe on {space} <span aria-hidden>{way ? ARROWS[way] : '↕'}</span>
      </button>
    </th>
  );
}
