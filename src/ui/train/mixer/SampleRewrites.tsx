/** The same few held-out sentences, as the model rewrote them at the playhead. */
import { PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { TableMenu } from '../../export/FigureMenu.tsx';
import { Empty, formatCount, StyleMark, type Table } from '../../kit/index.ts';
import { SentenceButton } from '../maps/Sentence.tsx';
import { useScene } from '../scene.ts';
import { Changed } from './Changed.tsx';

export function SampleRewrites(): ReactNode {
  const { frame, sample, styles, retrieves } = useScene();
  if (!frame?.rewrites.length) {
    const title = frame
      ? 'This frame holds no sample rewrites'
      : 'Sample rewrites come with the first maps';
    return (
      <Empty icon={PenLine} title={title}>
        {retrieves && 'This method cannot write. The mixer retrieves a training sentence instead.'}
      </Empty>
    );
  }

  const heading = `Rewritten at step ${formatCount(frame.step)}`;
  const table = (): Table => ({
    title: heading,
    columns: ['From', 'Sentence', 'To', 'Rewrite'],
    textColumns: ['Sentence', 'Rewrite'],
    rows: frame.rewrites.map(({ sentence, to, text }) => [
      styles[sample[sentence].style],
      sample[sentence].text,
      styles[to],
      text,
    ]),
  });
  return (
    <table className="table bench-table sample-rewrites" aria-label="Sample rewrites">
      <thead>
        <tr>
          <th scope="col">
            <div className="row">
              Held-out sentence <TableMenu table={table} />
            </div>
          </th>
          <th scope="col">{heading}</th>
        </tr>
      </thead>
      <tbody>
        {frame.rewrites.map(({ sentence, to, text }) => (
          <tr key={`${sentence} ${to}`}>
            <td>
              <SentenceButton index={sentence} />
            </td>
            <td>
              <div className="row baseline">
                <StyleMark index={to} />
                <span className="visually-hidden">{styles[to]}: </span>
                <Changed source={sample[sentence].text} text={text} />
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
