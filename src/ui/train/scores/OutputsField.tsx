/** Takes a file of another system's rewrites, to be scored in place of the run's. */
import { FileUp, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { readOutputs } from '../../../evaluation/outputs.ts';
import { FileButton, IconButton } from '../../kit/index.ts';

export interface OutputsFile {
  name: string;
  lines: string[];
}

interface OutputsFieldProps {
  file: OutputsFile | null;
  onChange: (file: OutputsFile | null) => void;
  onError: (error: unknown) => void;
}

export function OutputsField({ file, onChange, onError }: OutputsFieldProps): ReactNode {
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
