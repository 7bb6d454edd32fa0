/** The maps' sentences as a table: all of them, or those that were lassoed or searched for. */
import { SearchX, TextIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { TableMenu } from '../../export/FigureMenu.tsx';
import { Button, Empty, formatCount, formatNumber, type Table } from '../../kit/index.ts';
import { SPACES, useFound, type Scene } from '../scene.ts';
import { useView } from '../view.ts';
import { SentenceButton } from './SentenceButton.tsx';

const PAGE = 40;

export function Sentences({ scene }: { scene: Scene }): ReactNode {
  const { sample, styles, frame } = scene;
  const indices = useFound(sample) ?? [...sample.keys()];
  const selected = useView((view) => view.selected);
  const [shown, setShown] = useState(PAGE);
  if (!frame)
    return <Empty icon={TextIcon} title="The held-out sentences come with the first maps" />;
  if (indices.length === 0) return <Empty icon={SearchX} title="No sentence on the maps matches" />;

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
              <th
                key={space}
                scope="col"
                className="numeric"
                title={`The probability that a probe on the ${space} vector gives to the true style`}
              >
                Probe on {space}
              </th>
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
                <bdi>{styles[sample[index].style]}</bdi>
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
