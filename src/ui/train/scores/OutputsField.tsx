/** Takes a file of another system's rewrites, to be scored in place of the run's. */
import { Download, FileUp, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { readOutputs, writeSources } from '../../../evaluation/outputs.ts';
import type { EvaluationOptions } from '../../../evaluation/report.ts';
import { studio } from '../../../studio/studio.ts';
import { download } from '../../../support/download.ts';
import { InputError } from '../../../support/errors.ts';
import { FileButton, IconButton } from '../../kit/index.ts';
import { useScene } from '../scene.ts';

export interface OutputsFile {
  name: string;
  lines: string[];
}

interface OutputsFieldProps {
  options: EvaluationOptions;
  file: OutputsFile | null;
  onChange: (file: OutputsFile | null) => void;
  onError: (error: unknown) => void;
}

export function OutputsField({
  options: { split, from },
  file,
  onChange,
  onError,
}: OutputsFieldProps): ReactNode {
  const { record } = useScene();
  const saveSources = async (): Promise<void> => {
    if (from === null) throw new InputError('Choose the style to rewrite from first.');
    const corpus = await studio.loadCorpus(record.corpus.id);
    download(`${from} ${split}.txt`, writeSources(corpus, split, from));
  };
  const read = async (chosen: File): Promise<void> => {
    const { name } = chosen;
    onChange({ name, lines: readOutputs(new Uint8Array(await chosen.arrayBuffer()), name) });
  };
  return (
    <div className="field">
      <div className="row">
        <FileButton
          className="truncate"
          size="small"
          icon={FileUp}
          onFiles={([chosen]) => void read(chosen).catch(onError)}
        >
          {file ? <bdi>{file.name}</bdi> : 'Score another system’s outputs'}
        </FileButton>
        <IconButton
          size="small"
          icon={Download}
          label="Save the sentences for another system to rewrite"
          onClick={() => void saveSources().catch(onError)}
        />
        {file && (
          <IconButton
            size="small"
            icon={X}
            label="Score the run’s own rewrites"
            onClick={() => onChange(null)}
          />
        )}
      </div>
      {file && (
        <p className="field-note small muted">
          A line for each “from” sentence of the split, in the corpus’s order.
        </p>
      )}
    </div>
  );
}
