/** Labelled controls. */
import { cloneElement, useId, type ComponentProps, type ReactElement, type ReactNode } from 'react';

interface FieldProps {
  label: ReactNode;
  help?: ReactNode;
  error?: string | null;
  /** One native input, select or textarea. */
  children: ReactElement<ComponentProps<'input'>>;
}

export function Field({ label, help, error, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error || help;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, {
        id,
        'aria-describedby': note ? `${id}-note` : undefined,
        'aria-invalid': error ? true : undefined,
      })}
      {note && (
        <p id={`${id}-note`} className="field-note small muted" role={error ? 'alert' : undefined}>
          {note}
        </p>
      )}
    </div>
  );
}

interface SwitchProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
  children: ReactNode;
}

export function Switch({ checked, onChange, disabled, children }: SwitchProps): ReactNode {
  return (
    <label className="switch">
      <input
        type="checkbox"
        role="switch"
        aria-checked={checked}
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

interface Option<Value> {
  value: Value;
  label: ReactNode;
  disabled?: boolean;
}

interface Choice<Value> {
  /** A list, or each value's label. */
  options: readonly Option<Value>[] | Record<Value & string, string>;
  value: Value;
  onChange: (value: NoInfer<Value>) => void;
}

function listed<Value>(options: Choice<Value>['options']): readonly Option<Value>[] {
  if (Array.isArray(options)) return options;
  return Object.entries(options).map(([value, label]) => ({ value: value as Value, label }));
}

type SelectProps<Value> = Choice<Value> & Omit<ComponentProps<'select'>, 'value' | 'onChange'>;

export function Select<Value extends string | number>(props: SelectProps<Value>): ReactNode {
  const { options, onChange, ...rest } = props;
  const all = listed(options);
  return (
    <select {...rest} onChange={({ target }) => onChange(all[target.selectedIndex].value)}>
      {all.map(({ label, ...option }) => (
        <option key={option.value} {...option}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** One of a few choices, all in view. */
export function Segmented<Value extends string | number>(
  props: Choice<Value> & { label: string },
): ReactNode {
  const { label, options, value, onChange } = props;
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {listed(options).map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            disabled={option.disabled}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
