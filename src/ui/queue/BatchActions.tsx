/** The foot of a dialog that queues runs. */
import { ListPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../kit/index.ts';
import type { Batch } from './useBatch.ts';
import '../setup/setup.css';

export function BatchActions({ batch: { label, note, start } }: { batch: Batch }): ReactNode {
  return (
    <>
      <output className="estimate small muted">{note}</output>
      <Button variant="primary" icon={ListPlus} disabled={!start} onClick={() => start?.()}>
        {label}
      </Button>
    </>
  );
}
