/** Checks and times both backends, and shows a report that can be pasted elsewhere. */
import { useState, type ReactNode } from 'react';
import type { Diagnosis } from '../../engine/doctor.ts';
import { studio } from '../../studio/studio.ts';
import { JobStatus } from '../export/JobStatus.tsx';
import { useJob } from '../export/useJob.ts';
import { attempt, Button, Callout } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';

export default function MachineTest(): ReactNode {
  const busy = useStudio((state) => state.runs.some(({ activity }) => activity));
  const [diagnosis, setDiagnosis] = useState<Diagnosis | null>(null);
  const [copied, setCopied] = useState(false);
  const job = useJob();

  const test = (): void => {
    setDiagnosis(null);
    setCopied(false);
    const task = busy ? 'Tested once training pauses' : 'Starting';
    job.start(task, async (watch) => setDiagnosis(await studio.testMachine(watch)));
  };
  const copy = async (text: string): Promise<void> => {
    await navigator.clipboard.writeText(text);
    setCopied(true);
  };
  return (
    <>
      {!job.progress && (
        <div className="wrap row">
          <Button onClick={test}>Test this machine</Button>
          {diagnosis ? (
            <Button onClick={() => attempt(() => copy(diagnosis.text))}>
              {copied ? 'Copied' : 'Copy the report'}
            </Button>
          ) : (
            <span className="small muted">Checks and times both. Nothing is sent.</span>
          )}
        </div>
      )}
      <JobStatus job={job} />
      {diagnosis?.healthy === false && (
        <Callout tone="warning">A check failed. The report says which.</Callout>
      )}
      {diagnosis && (
        <textarea className="machine-report" aria-label="Report" readOnly value={diagnosis.text} />
      )}
    </>
  );
}
