/** The corpus and the preset of the draft. */
import type { ReactNode } from 'react';
import { methodOf } from '../../methods/index.ts';
import { PRESETS } from '../../methods/presets.ts';
import { parseSettings } from '../../methods/settings.ts';
import { Field } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';
import { chooseCorpus, choosePreset, useDraft } from './draft.ts';

export function StartingPoint(): ReactNode {
  const { corpusId, preset } = useDraft();
  const corpora = useStudio((state) => state.corpora);
  const paired = corpora.find(({ id }) => id === corpusId)?.paired ?? true;
  return (
    <>
      <Field label="Corpus">
        <select value={corpusId} onChange={(event) => chooseCorpus(event.target.value)}>
          {corpora.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Preset" help={PRESETS[preset].summary}>
        <select value={preset} onChange={(event) => choosePreset(event.target.value)}>
          {Object.entries(PRESETS).map(([key, { label, settings }]) => {
            const unfit = !paired && methodOf(parseSettings(settings)).needsPairs;
            return (
              <option key={key} value={key} disabled={unfit}>
                {unfit ? `${label} (needs pairs)` : label}
              </option>
            );
          })}
        </select>
      </Field>
    </>
  );
}
