/** Both ends of a link to a run file: making one, and the offer to download what it names. */
import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { linkToRunFile } from '../../storage/run-link.ts';
import { studio } from '../../studio/studio.ts';
import { messageOf } from '../../support/errors.ts';
import { JobStatus } from '../export/JobStatus.tsx';
import { useJob } from '../export/useJob.ts';
import { Button, Dialog, Field } from '../kit/index.ts';

export function RunFileOffer({ file, onClose }: { file: URL; onClose: () => void }): ReactNode {
  const job = useJob();
  const open = (): void =>
    job.start('Downloading', async (watch) => {
      const { downloadRunFile } = await import('../../storage/run-download.ts');
      studio.select(await studio.importRun(await downloadRunFile(file, watch)));
      onClose();
    });
  return (
    <Dialog
      title="A trained run"
      onClose={onClose}
      actions={
        <Button variant="primary" icon={Download} disabled={job.progress !== null} onClick={open}>
          Download and open
        </Button>
      }
    >
      <Field
        label="This link opens a run file from"
        help="It is added to the runs in this browser."
      >
        <input readOnly value={file.href} />
      </Field>
      <JobStatus job={job} />
    </Dialog>
  );
}

function linkOrProblem(address: string): { link?: string; problem?: string } {
  try {
    return address.trim() === '' ? {} : { link: linkToRunFile(address, location.href) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

export function LinkToRunFile(): ReactNode {
  const [address, setAddress] = useState('');
  const { link, problem } = linkOrProblem(address);
  return (
    <details className="stack">
      <summary>Hand out the trained model instead</summary>
      <Field
        label="Address of its run file"
        help="Export the run file, and put it on GitHub, on the Hugging Face hub or beside this page."
        error={problem}
      >
        <input value={address} onChange={(event) => setAddress(event.target.value)} />
      </Field>
      {link && (
        <Field label="Hand out this">
          <input readOnly value={link} onFocus={(event) => event.target.select()} />
        </Field>
      )}
    </details>
  );
}
