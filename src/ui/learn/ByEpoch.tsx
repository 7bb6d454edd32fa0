/** The thesis's Table 5.2 beside our frames of the same epochs. */
import type { ReactNode } from 'react';
import { settingValue } from '../../methods/settings.ts';
import type { Recording } from '../../storage/recording.ts';
import { formatNumber } from '../kit/index.ts';
import { seek } from '../train/playback.ts';
import { useView } from '../train/view.ts';
import type { PaperFigure } from './figure.ts';

interface ByEpochProps {
  published: Required<PaperFigure>['published'];
  recording: Recording;
}

export function ByEpoch({ published, recording: { record, history } }: ByEpochProps): ReactNode {
  const shown = useView((view) => view.playhead) ?? history.frames.at(-1)!.step;
  const stepOf = (epoch: number): number =>
    epoch * Number(settingValue(record.settings, 'epochSteps'));
  const ours = (epoch: number): number | undefined =>
    history.frames.find(({ step }) => step === stepOf(epoch))?.scores.style?.vMeasure.value;
  return (
    <table className="by-epoch small number">
      <caption className="muted">V-measure of style; ours on validation</caption>
      <thead>
        <tr>
          <th scope="row">Epoch</th>
          {published.map(([epoch]) => (
            <th key={epoch} scope="col">
              <button
                type="button"
                aria-label={`Show epoch ${epoch}`}
                aria-current={stepOf(epoch) === shown}
                onClick={() => seek(stepOf(epoch))}
              >
                {epoch}
              </button>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">Thesis</th>
          {published.map(([epoch, vMeasure]) => (
            <td key={epoch}>{formatNumber(vMeasure, 2)}</td>
          ))}
        </tr>
        <tr>
          <th scope="row">Ours</th>
          {published.map(([epoch]) => (
            <td key={epoch}>{formatNumber(ours(epoch), 2)}</td>
          ))}
        </tr>
      </tbody>
    </table>
  );
}
