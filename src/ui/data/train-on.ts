/** From a stored corpus to the Train page. */
import { defaultPreset } from '../../methods/presets.ts';
import { studio, studioStore } from '../../studio/studio.ts';
import { navigate } from '../route.ts';
import { chooseCorpus } from '../setup/draft.ts';
import { showSetup } from '../train/view.ts';

export async function trainOn(corpusId: string): Promise<void> {
  const paired = studioStore.getState().corpora.some(({ id, paired }) => id === corpusId && paired);
  const runId = await studio.create({ corpusId, preset: defaultPreset(paired), changes: {} });
  studio.play(runId);
  navigate('train');
}

export function setUpOn(corpusId: string): void {
  chooseCorpus(corpusId);
  showSetup();
}
