import type { ComponentProps } from 'react';
import { controlId, CONTROLS, type ControlName } from '../messages/controls';
import { Field, Select } from './field';

interface ControlProps extends Pick<ComponentProps<'input'>, 'type' | 'min' | 'max' | 'step' | 'maxLength'> {
  name: ControlName;
  value: string | number | undefined;
  onChange: (value: string) => void;
  /** In place of its usual ones. */
  options?: Record<string, string>;
  help?: string;
}

/** The field for one of the API's settings, which a message that names it can focus. */
export function Control({ name, value = '', onChange, ...rest }: ControlProps) {
  const { options = CONTROLS[name].options, help = CONTROLS[name].help, ...input } = rest;
  return (
    <Field id={controlId(name)} label={CONTROLS[name].label} help={help}>
      {options ? (
        <Select value={String(value)} options={options} onChange={onChange} />
      ) : CONTROLS[name].lines ? (
        <textarea value={value} onChange={({ target }) => onChange(target.value)} />
      ) : (
        <input value={value} onChange={({ target }) => onChange(target.value)} {...input} />
      )}
    </Field>
  );
}
