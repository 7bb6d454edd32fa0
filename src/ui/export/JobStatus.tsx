/** How far a job has come, or why it failed. */
import type { ReactNode } from 'react';
import { Button, Callout, ProgressBar } from '../kit/index.ts';
import type { Job } from './useJob.ts';
import './export.css';

export function JobStatus({ job: { progress, error, cancel } }: { job: Job }): ReactNode {
  if (error) return <Callout tone="error">{error}</Callout>;
  return (
    progress && (
      <div className="job row">
        <ProgressBar progress={progress} />
        <Button size="small" onClick={cancel}>
          Cancel
        </Button>
      </div>
    )
  );
}
