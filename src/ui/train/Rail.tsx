/** A column at the side of the stage, which on a narrow screen is a drawer behind a button. */
import type { LucideIcon } from 'lucide-react';
import { useState, useSyncExternalStore, type ReactNode } from 'react';
import { Button, Dialog } from '../kit/index.ts';

const narrow = matchMedia('(width < 1120px)');

function subscribe(onChange: () => void): () => void {
  narrow.addEventListener('change', onChange);
  return () => narrow.removeEventListener('change', onChange);
}

export function useNarrow(): boolean {
  return useSyncExternalStore(subscribe, () => narrow.matches);
}

interface RailProps {
  side: 'left' | 'right';
  label: string;
  icon: LucideIcon;
  /** The drawer closes when this changes. */
  closeOn?: string;
  children: ReactNode;
}

export function Rail({ closeOn, ...rail }: RailProps): ReactNode {
  if (useNarrow()) return <Drawer key={closeOn} {...rail} />;
  return (
    <section className="rail" data-side={rail.side} aria-label={rail.label}>
      {rail.children}
    </section>
  );
}

function Drawer({ side, label, icon, children }: RailProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button className="drawer-button" data-side={side} icon={icon} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && (
        <Dialog title={label} shape={`${side}-drawer`} onClose={() => setOpen(false)}>
          {children}
        </Dialog>
      )}
    </>
  );
}
