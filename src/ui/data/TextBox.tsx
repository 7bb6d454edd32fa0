/** A text box that reports only when the user has finished, since each change starts a new reading. */
import type { ComponentProps, ReactNode } from 'react';

interface TextBoxProps extends Omit<ComponentProps<'input'>, 'value'> {
  value: string;
  onEnter: (value: string) => void;
}

export function TextBox({ value, onEnter, ...rest }: TextBoxProps): ReactNode {
  return (
    <input
      {...rest}
      dir="auto"
      ref={(input) => {
        if (!input) return undefined;
        if (input !== document.activeElement) input.value = value;
        // React's `onChange` comes with every key; the browser's own comes on Enter or on leaving.
        const report = (): void => onEnter(input.value.trim());
        input.addEventListener('change', report);
        return () => input.removeEventListener('change', report);
      }}
    />
  );
}
