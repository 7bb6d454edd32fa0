/** The corrections that hold for the whole corpus: its styles, its pairing and its splits. */
import { useState, type ReactNode } from 'react';
import { cutsIn } from '../../corpus/corrections.ts';
import { keyOf } from '../../corpus/names.ts';
import type { ShortReading } from '../../studio/importer/service.ts';
import { Card, Field, Select, Switch } from '../kit/index.ts';
import { TextBox } from './TextBox.tsx';
import { correct, useNewCorpus } from './new-corpus.ts';

const PAIRINGS = { auto: 'As the text suggests', lines: 'Line by line', none: 'No pairs' };
const SPLITTINGS = {
  auto: 'As named, plus any missing',
  named: 'Only as named',
  own: 'Split afresh',
};

function StyleRow({ style }: { style: string }): ReactNode {
  const { renames = [], dropStyles = [] } = useNewCorpus((state) => state.corrections);
  const isOther = (name: string): boolean => keyOf(name) !== keyOf(style);
  const isKept = dropStyles.every(isOther);
  return (
    <li className="row">
      <input
        type="checkbox"
        aria-label={`Keep ${style}`}
        checked={isKept}
        onChange={() =>
          correct({ dropStyles: isKept ? [...dropStyles, style] : dropStyles.filter(isOther) })
        }
      />
      <TextBox
        aria-label={`Name for ${style}`}
        placeholder={style}
        disabled={!isKept}
        value={renames.find(([from]) => !isOther(from))?.[1] ?? style}
        onEnter={(name) =>
          correct({
            renames: [...renames.filter(([from]) => isOther(from)), [style, name || style]],
          })
        }
      />
    </li>
  );
}

function Cuts(): ReactNode {
  const { cuts = [] } = useNewCorpus((state) => state.corrections);
  const [error, setError] = useState<string | null>(null);
  const cutAt = (typed: string): void => {
    const points = typed === '' ? [] : cutsIn(typed);
    setError(points ? null : 'Give numbers with commas between them.');
    if (points) correct({ cuts: points });
  };
  return (
    <Field label="Cut the labels at" help="Such as 3, or 2.5, 3.5 for three classes." error={error}>
      <TextBox value={cuts.join(', ')} onEnter={cutAt} />
    </Field>
  );
}

export function CorpusFields({ reading }: { reading: ShortReading }): ReactNode {
  const { corrections } = useNewCorpus();
  const { pairing = 'auto', splitting = 'auto', dropOverlap = false, dropColumns } = corrections;
  const hasOthers = reading.files.some(({ columns }) =>
    columns?.some(({ role }) => role === 'ignored'),
  );
  return (
    <Card title="Styles, pairs and splits" className="data-choices">
      <ul aria-label="Styles as read">
        {reading.stylesAsRead.slice(0, 200).map((style) => (
          <StyleRow key={style} style={style} />
        ))}
      </ul>
      <p className="field-note small muted">Give two styles one name to merge them.</p>
      {reading.numericLabels && <Cuts />}
      <Field label="Pairs">
        <Select value={pairing} options={PAIRINGS} onChange={(how) => correct({ pairing: how })} />
      </Field>
      <Field label="Splits">
        <Select
          value={splitting}
          options={SPLITTINGS}
          onChange={(how) => correct({ splitting: how })}
        />
      </Field>
      <Switch checked={dropOverlap} onChange={(isOn) => correct({ dropOverlap: isOn })}>
        Drop overlap from training
      </Switch>
      {hasOthers && (
        <Switch checked={!dropColumns} onChange={(isOn) => correct({ dropColumns: !isOn })}>
          Keep the other columns, to colour the maps by
        </Switch>
      )}
    </Card>
  );
}
