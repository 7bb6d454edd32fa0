/** Gives a link to a run's settings and seed, and opens such a link when one arrives. */
import { Check, Copy, Link } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { BUILT_IN_CORPUS_ID } from '../../corpus/corpus.ts';
import { settingsOfMethod, settingValue, type Settings } from '../../methods/settings.ts';
import { linkFor } from '../../storage/link.ts';
import type { RunView } from '../../studio/state.ts';
import { Button, Callout, Dialog, Field, Loading } from '../kit/index.ts';
import { usePlan } from '../setup/usePlan.ts';
import { IncomingLink } from './IncomingLink.tsx';

export function ShareButton({ run }: { run: RunView | null }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="quiet" icon={Link} onClick={() => setOpen(true)}>
        Share
      </Button>
      {open && (
        <Dialog
          title={`Share ${run?.record.name ?? 'these settings'}`}
          onClose={() => setOpen(false)}
        >
          {run ? <LinkTo {...run.record} corpusId={run.record.corpus.id} /> : <LinkToDraft />}
        </Dialog>
      )}
      <IncomingLink />
    </>
  );
}

function LinkToDraft(): ReactNode {
  const { request, settings, problem } = usePlan();
  if (problem) return <Callout tone="error">{problem}</Callout>;
  return settings ? (
    <LinkTo {...request} settings={settings} />
  ) : (
    <Loading>Making the link</Loading>
  );
}

interface LinkToProps {
  corpusId: string;
  preset: string;
  settings: Settings;
}

function LinkTo({ corpusId, preset, settings }: LinkToProps): ReactNode {
  const [copied, setCopied] = useState<boolean | null>(null);
  // Every setting, so that the link means the same run when a later release retunes the preset.
  const changes = Object.fromEntries(
    settingsOfMethod(settings.method).map((key) => [key, settingValue(settings, key)]),
  );
  const link = linkFor({ corpusId, preset, changes }, location.href);
  const copy = async (): Promise<void> => navigator.clipboard.writeText(link);
  return (
    <>
      <Field
        label="Link"
        help={`It carries the settings and seed ${settings.seed}, and no text or weights. Whoever opens it trains the run for themselves.`}
        error={
          copied === false ? 'This browser would not copy it. Select it and copy by hand.' : null
        }
      >
        <input readOnly value={link} onFocus={(event) => event.target.select()} />
      </Field>
      {corpusId !== BUILT_IN_CORPUS_ID && (
        <Callout>The corpus stays on this machine. Send its files separately.</Callout>
      )}
      <Button
        variant="primary"
        icon={copied ? Check : Copy}
        onClick={() =>
          copy().then(
            () => setCopied(true),
            () => setCopied(false),
          )
        }
      >
        {copied ? 'Copied' : 'Copy the link'}
      </Button>
    </>
  );
}
