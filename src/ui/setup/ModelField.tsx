/** Chooses a pretrained model: one on offer, any other on the hub, or a folder. */
import { FolderUp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OfferedModel } from '../../models/pretrained/catalogue.ts';
import { storeModelFolder, type FolderFile } from '../../storage/model-folder.ts';
import { studio } from '../../studio/studio.ts';
import { JobStatus } from '../export/JobStatus.tsx';
import { useJob } from '../export/useJob.ts';
import { Field, FileButton, Select } from '../kit/index.ts';
import { DropField } from './DropField.tsx';

interface ModelFieldProps {
  label: string;
  models: OfferedModel[];
  /** The kinds of model that may be named or dropped. */
  kinds: string;
  value: string;
  onChange: (name: string) => void;
}

export function ModelField({ label, models, kinds, value, onChange }: ModelFieldProps): ReactNode {
  const job = useJob();
  const options = [
    ...models.map((model) => ({ value: model.name, label: model.label })),
    { value: '', label: `Another ${kinds}…` },
  ];
  const offered = models.find(({ name }) => name === value);
  const add = (files: Promise<FolderFile[]> | FolderFile[]): void =>
    job.start('Reading the folder', async (watch) => {
      const store = (name: string, bytes: Uint8Array): Promise<void> =>
        studio.addUserFile(name, bytes, watch);
      onChange(await storeModelFolder(await files, store, (name) => studio.userFile(name)));
    });

  return (
    <DropField label="Drop a model folder" onDrop={add}>
      <Field label={label} help={offered?.summary}>
        <Select options={options} value={offered?.name ?? ''} onChange={onChange} />
      </Field>
      {!offered && (
        <>
          <Field label="Its name" help="As on Hugging Face. Or drop its folder here.">
            <input
              placeholder="owner/model"
              spellCheck={false}
              value={value}
              onChange={(event) => onChange(event.target.value)}
            />
          </Field>
          <FileButton
            size="small"
            icon={FolderUp}
            folder
            onFiles={(files) => add(files.map((file) => ({ path: file.webkitRelativePath, file })))}
          >
            Choose a folder
          </FileButton>
        </>
      )}
      <JobStatus job={job} />
    </DropField>
  );
}
