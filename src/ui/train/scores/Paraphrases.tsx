/** Tests a run's content vectors on paraphrase pairs that the user supplies, such as MRPC. */
import { FileText, Files } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { studio } from '../../../studio/studio.ts';
import { useJob } from '../../export/useJob.ts';
import { attempt, Button, Empty, FileButton } from '../../kit/index.ts';
import { DropField, type DroppedFile } from '../../setup/DropField.tsx';
import { WordVectorsField } from '../../setup/WordVectorsField.tsx';
import { useReports } from '../../useStudio.ts';
import { useScene } from '../scene.ts';
import { paraphraseSection } from './report-tables.ts';
import { ReportPanel } from './ReportPanel.tsx';

const contentsOf = async (file: File): Promise<{ name: string; bytes: Uint8Array }> => ({
  name: file.name,
  bytes: new Uint8Array(await file.arrayBuffer()),
});

export function Paraphrases(): ReactNode {
  const { record } = useScene();
  const [train, setTrain] = useState<File | null>(null);
  const [test, setTest] = useState<File | null>(null);
  const [wordVectors, setWordVectors] = useState('');
  const report = useReports(record.id)?.paraphrases;
  const job = useJob();

  const detect = (): void =>
    job.start('Reading the pairs', async (watch) => {
      const request = {
        train: await contentsOf(train!),
        test: test && (await contentsOf(test)),
        wordVectors: wordVectors || null,
      };
      const result = await studio.paraphraseDetection(record.id, request, watch);
      studio.keepReports(record.id, { paraphrases: result });
    });

  const form = (
    <>
      <FileDrop label="Training pairs" file={train} onFile={setTrain} />
      <FileDrop label="Test pairs (optional)" file={test} onFile={setTest} />
      <WordVectorsField
        none="None: skip the bag of words"
        value={wordVectors}
        onChange={setWordVectors}
      />
      <Button variant="primary" disabled={!train || job.progress !== null} onClick={detect}>
        Detect paraphrases
      </Button>
    </>
  );
  return (
    <ReportPanel form={form} job={job} sections={report && [paraphraseSection(report)]}>
      {!report && (
        <Empty icon={Files} title="Do content vectors know when two sentences say the same?">
          Give files in the layout of the Microsoft Research Paraphrase Corpus (MRPC): a label and
          two sentences a row. A logistic regression learns to answer from the two content vectors.
        </Empty>
      )}
    </ReportPanel>
  );
}

interface FileDropProps {
  label: string;
  file: File | null;
  onFile: (file: File) => void;
}

function FileDrop({ label, file, onFile }: FileDropProps): ReactNode {
  const takeFirst = ([first]: DroppedFile[]): void => first && onFile(first.file);
  return (
    <DropField label={label} onDrop={(files) => attempt(() => files.then(takeFirst))}>
      <FileButton className="file-drop" icon={FileText} onFiles={([chosen]) => onFile(chosen)}>
        {label}
        <bdi className="small muted truncate">{file?.name ?? 'Drop or choose a file'}</bdi>
      </FileButton>
    </DropField>
  );
}
