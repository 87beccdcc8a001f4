import { Field } from '../../components/field';

export function ReasonField({ value, onChange }: { value: string; onChange: (value: string) => void }) {
  return (
    <Field label="Reason" help="It stays with the batch, as its label.">
      <input
        required
        pattern=".*\S.*"
        maxLength={1000}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}
