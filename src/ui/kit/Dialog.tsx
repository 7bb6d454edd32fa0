/** A modal dialog, or a drawer at one side. It is open for as long as it is mounted. */
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { IconButton } from './Button.tsx';

interface DialogProps {
  title: string;
  onClose: () => void;
  shape?: 'wide' | 'left-drawer' | 'right-drawer';
  /** The buttons at its foot. */
  actions?: ReactNode;
  children: ReactNode;
}

export function Dialog({ title, onClose, shape, actions, children }: DialogProps): ReactNode {
  return (
    <ModalOverlay className="backdrop row" isOpen isDismissable onOpenChange={onClose}>
      <Modal className="dialog" data-shape={shape}>
        <AriaDialog className="dialog-frame column">
          <div className="dialog-head row">
            <Heading slot="title" className="truncate">
              {title}
            </Heading>
            <IconButton className="push" icon={X} label="Close" onClick={onClose} />
          </div>
          <div className="dialog-body stack">{children}</div>
          {actions && <div className="dialog-foot wrap row">{actions}</div>}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
