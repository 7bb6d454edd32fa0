/** Controls whose every change starts a new reading. */
import type { ComponentProps, ReactNode } from 'react';

interface EntryProps extends Omit<ComponentProps<'input'>, 'value'> {
  value: string;
  onEnter: (value: string) => void;
}

/** A text box that reports only when the user has finished with it. */
export function Entry({ value, onEnter, ...rest }: EntryProps): ReactNode {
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

interface ChoiceProps<Value> extends Omit<ComponentProps<'select'>, 'value'> {
  value: Value;
  /** Each value's label. A value that is not among them is shown as it is. */
  options: Partial<Record<Value & string, string>>;
  onChoose: (value: Value) => void;
}

export function Choice<Value extends string>({
  value,
  options,
  onChoose,
  ...rest
}: ChoiceProps<Value>): ReactNode {
  return (
    <select {...rest} value={value} onChange={(event) => onChoose(event.target.value as Value)}>
      {!Object.hasOwn(options, value) && <option value={value}>{value}</option>}
      {Object.entries<string | undefined>(options).map(([key, label]) => (
        <option key={key} value={key}>
          {label}
        </option>
      ))}
    </select>
  );
}
