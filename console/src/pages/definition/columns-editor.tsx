import { COLUMN_TYPES, type ColumnType, type Scd } from '../../../../src/model/definition';
import { DialogButton } from '../../components/dialog-button';
import { Select } from '../../components/field';
import { Table } from '../../components/table';
import { controlId, CONTROLS } from '../../messages/controls';
import { ColumnDialog } from './column-dialog';
import type { Draft, DraftColumn } from './draft';

const TYPES = Object.fromEntries(COLUMN_TYPES.map((type) => [type, type])) as Record<ColumnType, string>;
const KEY_ROLE = { key: 'Part of the key' };
const OTHER_ROLES = { ...CONTROLS.scd.options, out: CONTROLS.discontinued.label };

interface ColumnsEditorProps {
  draft: Draft;
  onChange: (draft: Draft) => void;
  /** The places of the columns to show, if not all. */
  only?: number[];
}

export function ColumnsEditor({ draft, onChange, only }: ColumnsEditorProps) {
  const { list } = draft;
  const isKeyFixed = list.some(({ was }) => was !== undefined);
  const rows = list.flatMap((column, place) => {
    const set = (next: DraftColumn) => onChange({ ...draft, list: list.with(place, next) });
    return only?.includes(place) === false
      ? []
      : { column, place, set, called: column.was ?? column.source ?? `column ${place + 1}` };
  });
  return (
    <Table
      label="Columns"
      rows={rows}
      columns={[
        {
          heading: 'Column',
          cell: ({ column, set, called }) => (
            <input
              aria-label={`Name of ${called}`}
              required={column.role !== 'out'}
              readOnly={isKeyFixed && column.role === 'key'}
              value={column.name}
              onChange={({ target }) => set({ ...column, name: target.value })}
            />
          ),
        },
        {
          heading: 'Type',
          cell: ({ column, set, called }) => (
            <Select
              aria-label={`Type of ${called}`}
              value={column.type}
              options={TYPES}
              onChange={(type) => set({ ...column, type })}
            />
          ),
        },
        {
          heading: CONTROLS.scd.label,
          kind: 'wide',
          cell: ({ column, set, called }, row) => (
            <Select<string>
              id={row === 0 ? controlId('scd') : undefined}
              aria-label={`Role of ${called}`}
              value={column.role === 'attribute' ? (column.scd ?? 'type2') : column.role}
              options={!isKeyFixed ? { ...KEY_ROLE, ...OTHER_ROLES } : column.role === 'key' ? KEY_ROLE : OTHER_ROLES}
              onChange={(role) =>
                set(
                  role === 'key' || role === 'out'
                    ? { ...column, role }
                    : { ...column, role: 'attribute', scd: role as Scd },
                )
              }
            />
          ),
        },
        {
          heading: 'More',
          cell: ({ column, set, called }) => (
            <DialogButton label="Options…" aria-label={`Options of ${called}`}>
              {(close) => (
                <ColumnDialog
                  column={column}
                  sources={Object.keys(draft.sources ?? {})}
                  onChange={set}
                  onClose={close}
                />
              )}
            </DialogButton>
          ),
        },
      ]}
    />
  );
}
