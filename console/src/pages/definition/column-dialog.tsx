import { Control } from '../../components/control';
import { Dialog } from '../../components/dialog';
import { Check, Field } from '../../components/field';
import { valueText } from '../../format/values';
import { CONTROLS } from '../../messages/controls';
import type { DraftColumn } from './draft';

interface ColumnDialogProps {
  column: DraftColumn;
  sources: string[];
  onChange: (column: DraftColumn) => void;
  onClose: () => void;
}

export function ColumnDialog({ column, sources, onChange, onClose }: ColumnDialogProps) {
  const set = (name: keyof DraftColumn, value: unknown) =>
    onChange({ ...column, [name]: value === '' ? undefined : value });
  const size = (name: 'maxLength' | 'precision' | 'scale') => (
    <Control
      name={name}
      type="number"
      min={0}
      help="Empty sets no limit."
      value={column[name]}
      onChange={(to) => set(name, to && Number(to))}
    />
  );
  const text = (name: 'default' | 'previousColumn' | 'currentColumn' | 'fedBy', options?: Record<string, string>) => (
    <Control name={name} options={options} value={valueText(column[name] ?? '')} onChange={(to) => set(name, to)} />
  );
  const flag = (name: 'nullable' | 'required' | 'fillNulls') => (
    <Check checked={column[name] ?? false} onChange={(to) => set(name, to)}>
      {CONTROLS[name].label}
    </Check>
  );
  return (
    <Dialog title={`Options of ${column.name}`} onClose={onClose}>
      {column.derive === undefined && (
        <Field label="Read from the field" help="Empty is the field with the column's name.">
          <input value={column.source ?? ''} onChange={({ target }) => set('source', target.value)} />
        </Field>
      )}
      {column.type === 'text' && size('maxLength')}
      {column.type === 'decimal' && size('precision')}
      {column.type === 'decimal' && size('scale')}
      {text('default')}
      {column.role === 'key' ? (
        flag('nullable')
      ) : (
        <>
          {sources.length > 0 &&
            text('fedBy', Object.fromEntries(['', ...sources].map((name) => [name, name || 'The main source'])))}
          {text('previousColumn')}
          {text('currentColumn')}
          {flag('required')}
          {flag('fillNulls')}
        </>
      )}
      <div className="actions">
        <button type="button" className="primary" onClick={onClose}>
          Done
        </button>
      </div>
    </Dialog>
  );
}
