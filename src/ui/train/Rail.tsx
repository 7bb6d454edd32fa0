/** A column at the side of the stage, which on a narrow screen is a drawer behind a button. */
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, Dialog } from '../kit/index.ts';
import { useNarrow } from '../theme/media.ts';

interface RailProps {
  side: 'left' | 'right';
  label: string;
  icon: LucideIcon;
  /** The drawer closes when this changes. */
  closeOn?: string;
  children: ReactNode;
}

export function Rail({ side, label, icon, closeOn, children }: RailProps): ReactNode {
  const drawer = (close: () => void): ReactNode => (
    <Dialog title={label} shape={`${side}-drawer`} onClose={close}>
      {children}
    </Dialog>
  );
  return useNarrow() ? (
    <Button key={closeOn} style={{ gridArea: side }} icon={icon} dialog={drawer}>
      {label}
    </Button>
  ) : (
    <section className="rail stack" style={{ gridArea: side }} aria-label={label}>
      {children}
    </section>
  );
}
