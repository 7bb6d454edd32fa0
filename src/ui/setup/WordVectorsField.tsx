/** Chooses pretrained word vectors: a file of the user's, or the embedding table of an encoder. */
import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { ENCODERS } from '../../models/pretrained/catalogue.ts';
import { nameForUserFile } from '../../storage/model-folder.ts';
import { studio } from '../../studio/studio.ts';
import { InputError } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import { parseWordVectors, WORD_VECTOR_FILE } from '../../text/word-vectors.ts';
import { JobStatus } from '../export/JobStatus.tsx';
import { useJob } from '../export/useJob.ts';
import { Field, FileButton, formatBytes, useAsync } from '../kit/index.ts';
import { DropField } from './DropField.tsx';
import './setup.css';

async function store(file: File | undefined, watch: Watch): Promise<string> {
  if (!file) throw new InputError('That is not a file.');
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Asked for no words, it checks the first line alone.
  parseWordVectors(bytes, file.name, []);
  const given = WORD_VECTOR_FILE.test(file.name) ? file.name : `${file.name}.txt`;
  const name = await nameForUserFile(given, bytes, (taken) => studio.userFile(taken));
  await studio.addUserFile(name, bytes, watch);
  return name;
}

interface WordVectorsFieldProps {
  /** What it means to have none. */
  none: string;
  value: string;
  onChange: (name: string) => void;
}

export function WordVectorsField({ none, value, onChange }: WordVectorsFieldProps): ReactNode {
  const job = useJob();
  const stored = useAsync(value, () => studio.userFiles()).value ?? [];
  const encoder = ENCODERS.find(({ name }) => name === value);
  const files = new Set(stored.filter((name) => WORD_VECTOR_FILE.test(name)));
  if (value && !encoder) files.add(value);
  const add = (file: Promise<File | undefined> | File): void =>
    job.start('Reading the vectors', async (watch) => onChange(await store(await file, watch)));

  return (
    <DropField
      label="Drop word vectors"
      onDrop={(dropped) => add(dropped.then(([first]) => first?.file))}
    >
      <Field
        label="Word vectors"
        help="Drop a GloVe or fastText text file here, or borrow an encoder’s."
      >
        <select value={value} onChange={(event) => onChange(event.target.value)}>
          <option value="">{none}</option>
          {[...files].map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
          <optgroup label="Downloaded from Hugging Face when first used">
            {ENCODERS.map(({ name, label, downloadBytes }) => (
              <option key={name} value={name}>
                {label} ({formatBytes(downloadBytes)} download)
              </option>
            ))}
          </optgroup>
        </select>
      </Field>
      <FileButton size="small" icon={FileUp} onFiles={([file]) => add(file)}>
        Add a word vector file
      </FileButton>
      <JobStatus job={job} />
    </DropField>
  );
}
