import { cloneElement, useId, type ComponentProps, type ReactElement, type ReactNode } from 'react';

interface FieldProps {
  id?: string;
  label: string;
  help?: string;
  children: ReactElement<ComponentProps<'input'>>;
}

/** A control with its label, and with its help as its description. */
export function Field({ id: given, label, help, children }: FieldProps) {
  const made = useId();
  const id = given ?? made;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, { id, 'aria-describedby': help && `${id}-help` })}
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

interface SelectProps<T extends string> extends Omit<ComponentProps<'select'>, 'onChange'> {
  value: T;
  /** The label of each value. */
  options: Record<T, string>;
  onChange: (value: T) => void;
}

export function Select<T extends string>({ options, onChange, ...rest }: SelectProps<T>) {
  return (
    <select onChange={(event) => onChange(event.target.value as T)} {...rest}>
      {Object.entries<string>(options).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

interface CheckProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

export function Check({ checked, onChange, children }: CheckProps) {
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}
