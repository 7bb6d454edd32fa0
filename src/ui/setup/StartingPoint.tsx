/** The corpus and the preset of the draft. */
import type { ReactNode } from 'react';
import { methodOf } from '../../methods/index.ts';
import { PRESETS } from '../../methods/presets.ts';
import { parseSettings } from '../../methods/settings.ts';
import { Field, Select } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';
import { chooseCorpus, choosePreset, useDraft } from './draft.ts';

export function StartingPoint(): ReactNode {
  const { corpusId, preset } = useDraft();
  const corpora = useStudio((state) => state.corpora);
  const paired = corpora.find(({ id }) => id === corpusId)?.paired ?? true;
  const names = corpora.map(({ id, name }) => ({ value: id, label: name }));
  const presets = Object.entries(PRESETS).map(([value, { label, settings }]) => {
    const disabled = !paired && methodOf(parseSettings(settings)).needsPairs;
    return { value, label: disabled ? `${label} (needs pairs)` : label, disabled };
  });
  return (
    <>
      <Field label="Corpus">
        <Select options={names} value={corpusId} onChange={chooseCorpus} />
      </Field>
      <Field label="Preset" help={PRESETS[preset].summary}>
        <Select options={presets} value={preset} onChange={choosePreset} />
      </Field>
    </>
  );
}
