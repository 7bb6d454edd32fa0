/** Shows what a link asks for. Nothing is trained or downloaded until the user agrees. */
import { Play } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { BUILT_IN_CORPUS_ID } from '../../corpus/corpus.ts';
import { PRESETS } from '../../methods/presets.ts';
import { aboutSetting, type SettingKey } from '../../methods/settings.ts';
import { readLink } from '../../storage/link.ts';
import { readRunLink } from '../../storage/run-link.ts';
import type { RunRequest } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { messageOf } from '../../support/errors.ts';
import { attempt, Button, Callout, DataTable, Dialog, Loading, useAsync } from '../kit/index.ts';
import { useAddress } from '../route.ts';
import { changesBetween } from '../setup/controls.ts';
import { useDownloadNote } from '../setup/DownloadNote.tsx';
import { draftOf, useDraft } from '../setup/draft.ts';
import { useEstimate } from '../setup/useEstimate.ts';
import { showSetup } from '../train/view.ts';
import { useStudio } from '../useStudio.ts';
import { RunFileOffer } from './RunFileLink.tsx';

/** Takes the link out of the address and the history, so that a reload does not open it again. */
function close(): void {
  location.replace('#/train');
}

function read(address: string): RunRequest | URL | string | null {
  try {
    return readRunLink(address) ?? readLink(address);
  } catch (error) {
    return messageOf(error);
  }
}

export function IncomingLink(): ReactNode {
  const address = useAddress();
  const ready = useStudio((state) => state.ready);
  const link = useMemo(() => read(address), [address]);
  if (link === null || !ready) return null;
  if (link instanceof URL) return <RunFileOffer key={address} file={link} onClose={close} />;
  if (typeof link !== 'string') return <Offer key={address} link={link} />;
  return (
    <Dialog title="This link could not be opened" onClose={close}>
      <Callout tone="error">{link}</Callout>
    </Dialog>
  );
}

function Offer({ link }: { link: RunRequest }): ReactNode {
  const corpus = useStudio(({ corpora }) => corpora.find(({ id }) => id === link.corpusId));
  const corpusId = corpus?.id ?? BUILT_IN_CORPUS_ID;
  const { value, error } = useAsync(corpusId, async () => {
    const base = await studio.resolve({ ...link, corpusId, changes: {} });
    const settings = await studio.resolve({ ...link, corpusId });
    const request = { ...link, corpusId, changes: changesBetween(base, settings) };
    return { settings, request };
  });
  const download = useDownloadNote(value?.settings ?? null);
  const request = corpus && download.cleared ? value?.request : undefined;
  const estimate = useEstimate(request ? [request] : null);

  const edit = (): void => {
    useDraft.setState({ ...draftOf(value!.request), edited: true });
    close();
    showSetup();
  };
  const start = async (): Promise<void> => {
    close();
    studio.play(await studio.create(request!));
  };
  const shown = Object.entries({ seed: value?.settings.seed, ...value?.request.changes });
  return (
    <Dialog
      title="A shared run"
      onClose={close}
      actions={
        <>
          <output className="estimate small muted">{estimate.error ?? estimate.text}</output>
          <Button disabled={!value} onClick={edit}>
            Edit first
          </Button>
          <Button variant="primary" icon={Play} disabled={!request} onClick={() => attempt(start)}>
            Start this run
          </Button>
        </>
      }
    >
      {error && <Callout tone="error">{error}</Callout>}
      {!value && !error && <Loading>Reading the link</Loading>}
      {value && (
        <DataTable
          table={{
            title: 'What the link asks for',
            columns: ['Setting', 'Value'],
            rows: [
              ['Corpus', corpus?.name ?? 'Not in this browser'],
              ['Preset', PRESETS[link.preset].label],
              ...shown.map(([key, to]) => [aboutSetting(key as SettingKey).label, String(to)]),
            ],
          }}
        />
      )}
      {!corpus && (
        <Callout tone="warning">
          A link carries no text, and this one’s corpus is not in this browser. Add its files under
          Data and open the link again, or edit the settings to try them on another corpus.
        </Callout>
      )}
      {download.note}
    </Dialog>
  );
}
