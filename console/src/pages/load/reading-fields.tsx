import { formatOfFile, type Upload } from '../../api/upload';
import { Field, Select } from '../../components/field';

const CHARSETS = { '': 'UTF-8', 'windows-1252': 'Windows Western (1252)', 'utf-16': 'UTF-16', shift_jis: 'Shift JIS' };
const DATE_ORDERS = { '': 'As the file shows', dmy: 'Day first', mdy: 'Month first' };
const DECIMAL_MARKS = { '': 'As the file shows', '.': 'A point: 1,234.5', ',': 'A comma: 1.234,5' };

/** The settings that an error about a file's spelling names. They open by themselves when one is needed. */
export function ReadingFields({
  upload,
  needed,
  onChange,
}: {
  upload: Upload;
  needed: boolean;
  onChange: (upload: Upload) => void;
}) {
  const { reading } = upload;
  const format = formatOfFile(upload.file);
  const set = (name: keyof typeof reading) => (value: string) =>
    onChange({ ...upload, reading: { ...reading, [name]: value } });
  const choice = (name: keyof typeof reading, options: Record<string, string>) => (
    <Select value={reading[name] ?? ''} options={options} onChange={set(name)} />
  );
  return (
    <details open={needed || undefined}>
      <summary>How to read the file</summary>
      <div className="fields">
        {format !== 'xlsx' && format !== 'parquet' && <Field label="Characters">{choice('charset', CHARSETS)}</Field>}
        <Field label="Dates such as 01/03/2024">{choice('dateOrder', DATE_ORDERS)}</Field>
        <Field label="Decimal mark">{choice('decimalMark', DECIMAL_MARKS)}</Field>
        {format === 'xlsx' && (
          <Field label="Sheet">
            <input
              placeholder="The first with the key"
              defaultValue={reading.sheet}
              onBlur={({ target }) => target.value !== (reading.sheet ?? '') && set('sheet')(target.value)}
            />
          </Field>
        )}
      </div>
    </details>
  );
}
