/** Gives a link to a run's settings and seed, and opens such a link when one arrives. */
import { Check, Copy, Link } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { BUILT_IN_CORPUS_ID } from '../../corpus/corpus.ts';
import { settingsOfMethod, settingValue, type Settings } from '../../methods/settings.ts';
import { linkFor } from '../../storage/link.ts';
import type { RunView } from '../../studio/state.ts';
import { Button, Callout, Dialog, Field, formatCount, Loading } from '../kit/index.ts';
import { usePlan } from '../setup/usePlan.ts';
import { IncomingLink } from './IncomingLink.tsx';
import { LinkToRunFile } from './RunFileLink.tsx';

export function ShareButton({ run }: { run: RunView | null }): ReactNode {
  const sharing = (close: () => void): ReactNode => (
    <Dialog title={`Share ${run?.record.name ?? 'these settings'}`} onClose={close}>
      {run ? <LinkTo {...run.record} corpusId={run.record.corpus.id} /> : <LinkToDraft />}
      {run && <LinkToRunFile />}
    </Dialog>
  );
  return (
    <>
      <Button variant="quiet" icon={Link} dialog={sharing}>
        Share
      </Button>
      <IncomingLink />
    </>
  );
}

function LinkToDraft(): ReactNode {
  const { request, settings, problem } = usePlan();
  if (problem) return <Callout tone="error">{problem}</Callout>;
  if (!settings) return <Loading>Making the link</Loading>;
  return <LinkTo {...request} settings={settings} />;
}

interface LinkToProps {
  corpusId: string;
  preset: string;
  settings: Settings;
  forkedFrom?: { step: number } | null;
  ownLosses?: string[];
}

function LinkTo({ corpusId, preset, settings, forkedFrom, ownLosses }: LinkToProps): ReactNode {
  const [copied, setCopied] = useState<boolean | null>(null);
  // Every setting, so that the link means the same run when a later release retunes the preset.
  const changes = Object.fromEntries(
    settingsOfMethod(settings.method).map((key) => [key, settingValue(settings, key)]),
  );
  const link = linkFor({ corpusId, preset, changes }, location.href);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      setCopied(false);
    }
  };
  const forkedAt = forkedFrom?.step ?? 0;
  return (
    <>
      {forkedAt > 0 && (
        <Callout tone="warning">
          A link cannot reproduce this run. It is a fork, which trained with other settings up to
          step {formatCount(forkedAt)}. The link trains its present settings from step 0, and that
          gives a different run. To pass on this one, export it as a run file.
        </Callout>
      )}
      {ownLosses && (
        <Callout tone="warning">
          A link cannot carry this run’s added losses ({ownLosses.join(', ')}), so it gives a
          different run. To pass on this one, export it as a run file.
        </Callout>
      )}
      <Field
        label="Link"
        help={`It carries the settings and seed ${settings.seed}, and no text or weights. Whoever opens it trains ${forkedAt > 0 || ownLosses ? 'a new' : 'the'} run for themselves.`}
        error={
          copied === false ? 'This browser would not copy it. Select it and copy by hand.' : null
        }
      >
        <input readOnly value={link} onFocus={(event) => event.target.select()} />
      </Field>
      {corpusId !== BUILT_IN_CORPUS_ID && (
        <Callout>The corpus stays on this machine. Send its files separately.</Callout>
      )}
      <Button variant="primary" icon={copied ? Check : Copy} onClick={copy}>
        {copied ? 'Copied' : 'Copy the link'}
      </Button>
    </>
  );
}
