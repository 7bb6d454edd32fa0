/** Where the studio computes and how much it has stored, with the choices that go with each. */
import { Cpu, Gpu } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import { studio } from '../../studio/studio.ts';
import { attempt, Button, Callout, Dialog, formatBytes, Segmented } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';

const MachineTest = lazy(() => import('./MachineTest.tsx'));

const BACKENDS = { auto: 'Automatic', webgpu: 'WebGPU', wasm: 'WebAssembly' };

export function MachineButton(): ReactNode {
  const backend = useStudio((state) => state.backend);

  const [, gist, reasons] = /^(.*?)((?:;| \().*)?$/s.exec(backend?.detail ?? '')!;
  return (
    <Button
      variant="quiet"
      className="machine"
      icon={backend?.name === 'webgpu' ? Gpu : Cpu}
      title={backend?.detail}
      dialog={(close) => <MachineDialog onClose={close} />}
    >
      <span className="truncate">
        {backend ? BACKENDS[backend.name] : 'This machine'}
        {backend && <span className="muted">: {gist}</span>}
        {backend && <span className="visually-hidden">{reasons}</span>}
      </span>
    </Button>
  );
}

function MachineDialog({ onClose }: { onClose: () => void }): ReactNode {
  const backend = useStudio((state) => state.backend);
  const choice = useStudio((state) => state.backendChoice);
  return (
    <Dialog title="This machine" onClose={onClose}>
      <h3>Computing</h3>
      <Segmented
        label="Backend"
        options={BACKENDS}
        value={choice}
        onChange={(value) => studio.chooseBackend(value)}
      />
      <p className="muted">
        {backend
          ? `Running on ${BACKENDS[backend.name]}: ${backend.detail}.`
          : 'Nothing is computing yet.'}{' '}
        Automatic checks the GPU, times it against the processor, and takes the faster.
      </p>
      <Suspense>
        <MachineTest />
      </Suspense>
      <Storage />
      <a className="small" href="THIRD-PARTY-NOTICES.txt" target="_blank">
        Licences
      </a>
    </Dialog>
  );
}

function Storage(): ReactNode {
  const storage = useStudio((state) => state.storage);
  if (!storage) return null;
  if (storage.inMemory) {
    return (
      <Callout tone="warning">
        This browser lets the studio store nothing, so runs last only until the tab closes. Export
        those that you want to keep.
      </Callout>
    );
  }
  return (
    <section className="stack">
      <h3>Storage</h3>
      <StorageMeter />
      <p className="muted">
        Runs and corpora stay in this browser, which{' '}
        {storage.persistent
          ? 'has promised to keep them.'
          : 'may clear them when the disk is nearly full.'}
      </p>
      {!storage.persistent && (
        <Button onClick={() => attempt(() => studio.requestPersistence())}>
          Ask the browser to keep them
        </Button>
      )}
    </section>
  );
}

export function StorageMeter(): ReactNode {
  const storage = useStudio((state) => state.storage);
  if (!storage || storage.inMemory || storage.quotaBytes === 0) return null;
  return (
    <label className="storage-meter row small muted">
      <meter value={storage.usedBytes / storage.quotaBytes} high={0.8} optimum={0} />
      {formatBytes(storage.usedBytes)} of {formatBytes(storage.quotaBytes)} used
    </label>
  );
}
