/** A column at the side of the stage, which on a narrow screen is a drawer behind a button. */
import type { LucideIcon } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Button, Dialog } from '../kit/index.ts';
import { useNarrow } from '../theme/media.ts';
import { setView, useView } from './view.ts';

interface RailProps {
  side: 'left' | 'right';
  label: string;
  icon: LucideIcon;

  children: ReactNode;
}

const close = (): void => setView({ drawer: null });

export function Rail({ side, label, icon, children }: RailProps): ReactNode {
  const narrow = useNarrow();
  const open = useView((view) => view.drawer === side);
  // It must not spring open later, when the window narrows or the page is next visited.
  useEffect(() => {
    if (open) return narrow ? close : close();
  }, [open, narrow]);

  if (!narrow) {
    return (
      <section className="rail stack" style={{ gridArea: side }} aria-label={label}>
        {children}
      </section>
    );
  }
  return (
    <>
      <Button style={{ gridArea: side }} icon={icon} onClick={() => setView({ drawer: side })}>
        {label}
      </Button>
      {open && (
        <Dialog title={label} shape={`${side}-drawer`} onClose={close}>
          {children}
        </Dialog>
      )}
    </>
  );
}
