/** Says what a run would download and how much memory it needs, before anything is fetched. */
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { methodOf } from '../../methods/index.ts';
import { describeEncoder, ENCODERS } from '../../models/pretrained/catalogue.ts';
import type { SettingChanges, Settings } from '../../methods/settings.ts';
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

export interface DownloadNote {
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
  const mayDescribe = isFolder || lookUps > 0 || ENCODERS.some(({ name }) => name === model);
  // A run that has got past its start may have downloaded the model since.
  const begun = useStudio(({ runs }) => runs.filter(({ step }) => step > 0).length);
  const { value, error } = useAsync(
    mayDescribe ? `${model} ${lookUps} ${begun}` : null,
    async (signal) => ({
      ...(await describeEncoder(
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
  const blocked = (note: ReactNode): DownloadNote => ({ note, cleared: false });
  const lookUpButton = (label: string): ReactNode => (
    <Button size="small" onClick={() => lookUp(model)}>
      {label}
    </Button>
  );
  if (error)
    return blocked(
      <Callout tone="error">
        <p>{error}</p>
        {lookUpButton('Try again')}
      </Callout>,
    );
  if (!mayDescribe) {
    return blocked(
      <Callout>
        <p>To learn the size of {model}, Unbraid must ask Hugging Face for its description.</p>
        {lookUpButton('Look it up')}
      </Callout>,
    );
  }
  if (value?.model !== model) return blocked(<Callout>Reading the model’s description…</Callout>);

  const fit = methodOf(settings).checkFit?.(settings, value.config);
  if (fit?.refusal) {
    const { text, changes } = fit.refusal;
    return blocked(
      <Callout tone="error">
        <p>{text}</p>
        {onFix && Object.keys(changes).length > 0 && (
          <Button size="small" onClick={() => onFix(changes)}>
            Use what fits
          </Button>
        )}
      </Callout>,
    );
  }
  const cache = fit?.cacheBytes ? `, and up to ${formatBytes(fit.cacheBytes)} for a cache` : '';
  const note = (
    <Callout>
      <p>
        {value.isHere
          ? 'The model is in this browser.'
          : `Starting downloads ${formatBytes(value.downloadBytes)} from Hugging Face, once.`}
        {fit && ` Training needs about ${formatBytes(fit.memoryBytes)} of memory${cache}.`}
      </p>
      {value.isHere && !isFolder && (
        <Button size="small" onClick={() => attempt(() => forget(model))}>
          Delete the download
        </Button>
      )}
    </Callout>
  );
  return { note, cleared: true };
}
