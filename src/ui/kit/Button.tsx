/** Buttons: with words, with an icon alone, and one that asks for files. */
import type { LucideIcon } from 'lucide-react';
import { Suspense, useRef, useState, type ComponentProps, type ReactNode } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'plain' | 'primary' | 'quiet';
  size?: 'small' | 'medium' | 'large';
  icon?: LucideIcon;
  /** The dialog that it opens. It may be lazily loaded. */
  dialog?: (close: () => void) => ReactNode;
}

export function Button({
  variant,
  size,
  icon: Icon,
  dialog,
  className = '',
  children,
  ...rest
}: ButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        className={`button ${className}`}
        data-variant={variant}
        data-size={size}
        {...(dialog && { 'aria-haspopup': 'dialog', onClick: () => setOpen(true) })}
        {...rest}
      >
        {Icon && <Icon aria-hidden />}
        {children}
      </button>
      {open && <Suspense>{dialog?.(() => setOpen(false))}</Suspense>}
    </>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string }): ReactNode {
  return <Button variant="quiet" data-icon aria-label={label} title={label} {...rest} />;
}

interface FileButtonProps extends ButtonProps {
  accept?: string;
  multiple?: boolean;
  /** Asks for a folder, and gives all the files in it. */
  folder?: boolean;
  onFiles: (files: File[]) => void;
}

export function FileButton(props: FileButtonProps): ReactNode {
  const { accept, multiple, folder, onFiles, ...rest } = props;
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        {...(folder && { webkitdirectory: '' })}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // Or choosing the same file again would go unnoticed.
          currentTarget.value = '';
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}
