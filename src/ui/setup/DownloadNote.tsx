/** Says what a run would download and how much memory it needs, before anything is fetched. */
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { methodOf } from '../../methods/index.ts';
import { ENCODERS } from '../../models/pretrained/catalogue.ts';
import type { SettingChanges, Settings } from '../../methods/settings.ts';
import { T5S } from '../../models/pretrained/t5/catalogue.ts';
import {
  browserResources,
  downloadedModels,
  forgetModel,
} from '../../storage/browser-resources.ts';
import { droppedFolderOf } from '../../storage/model-folder.ts';
import { studio } from '../../studio/studio.ts';
import { attempt, Button, Callout, formatBytes, useAsync } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';

/** How often the user has asked for each name to be looked up on the hub. */
const useLookUps = create(() => new Map<string, number>());

function lookUp(model: string): void {
  useLookUps.setState((counts) => new Map(counts).set(model, (counts.get(model) ?? 0) + 1), true);
}

async function forget(model: string): Promise<void> {
  await forgetModel(model);
  lookUp(model);
}

interface DownloadNote {
  note: ReactNode;
  /** The user has been told all, and the run fits. */
  cleared: boolean;
}

/** `onFix` takes the changes that would make a run fit that is too large. */
export function useDownloadNote(
  settings: Settings | null,
  onFix?: (changes: SettingChanges) => void,
): DownloadNote {
  const model = settings ? methodOf(settings).pretrainedModel(settings).trim() : '';
  const isFolder = droppedFolderOf(model) !== null;
  const lookUps = useLookUps((counts) => counts.get(model) ?? 0);
  const mayDescribe =
    isFolder || lookUps > 0 || [...ENCODERS, ...T5S].some(({ name }) => name === model);
  // A run that has got past its start may have downloaded the model since.
  const begun = useStudio(({ runs }) => runs.filter(({ step }) => step > 0).length);
  const { value, error } = useAsync(
    mayDescribe ? `${settings?.method} ${model} ${lookUps} ${begun}` : null,
    async (signal) => ({
      ...(await methodOf(settings!).describeModel(
        model,
        browserResources((name) => studio.userFile(name)),
        { signal },
      )),
      model,
      isHere:
        isFolder || (await downloadedModels()).some((m) => m.complete && m.repository === model),
    }),
  );

  if (!settings || model === '') return { note: null, cleared: true };
  const again = (): void => lookUp(model);
  if (error) return blocked('error', error, ['Try again', again]);
  if (!mayDescribe) {
    const text = `To learn the size of ${model}, Unbraid must ask Hugging Face for its description.`;
    return blocked('info', text, ['Look it up', again]);
  }
  if (value?.model !== model) return blocked('info', 'Reading the model’s description…');

  const fit = value.checkFit?.(settings);
  if (fit?.refusal) {
    const { text, changes } = fit.refusal;
    const fixable = onFix && Object.keys(changes).length > 0;
    return blocked('error', text, fixable && ['Use what fits', () => onFix(changes)]);
  }
  const size = value.isHere
    ? 'The model is in this browser.'
    : `Starting downloads ${formatBytes(value.downloadBytes)} from Hugging Face, once.`;
  const cache = fit?.cacheBytes ? `, and up to ${formatBytes(fit.cacheBytes)} for a cache` : '';
  const memory = fit
    ? ` Training needs about ${formatBytes(fit.memoryBytes)} of memory${cache}.`
    : '';
  const offer: Offer = value.isHere && !isFolder && ['Delete the download', () => forget(model)];
  return { note: noteOf('info', size + memory, offer), cleared: true };
}

type Offer = [label: string, run: () => unknown] | false;

function noteOf(tone: 'info' | 'error', text: string, offer?: Offer): ReactNode {
  return (
    <Callout tone={tone}>
      <p>{text}</p>
      {offer && (
        <Button size="small" onClick={() => attempt(offer[1])}>
          {offer[0]}
        </Button>
      )}
    </Callout>
  );
}

function blocked(...note: Parameters<typeof noteOf>): DownloadNote {
  return { note: noteOf(...note), cleared: false };
}
