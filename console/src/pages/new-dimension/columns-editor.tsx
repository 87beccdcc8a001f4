import { COLUMN_TYPES, type Scd } from '../../../../src/model/definition';
import type { SuggestedColumn } from '../../api/types';
import { Select } from '../../components/field';
import { Table } from '../../components/table';
import { CONTROLS } from '../../messages/controls';

const ROLES = { key: 'Part of the key', ...(CONTROLS.scd.options as Record<Scd, string>), ignored: 'Leave it out' };
const TYPES = Object.fromEntries(COLUMN_TYPES.map((type) => [type, type])) as Record<SuggestedColumn['type'], string>;

export interface DraftColumn extends SuggestedColumn {
  role: keyof typeof ROLES;
}

export function definitionOf(columns: DraftColumn[]) {
  const isAttribute = (role: DraftColumn['role']): role is Scd => role !== 'key' && role !== 'ignored';
  return {
    businessKey: columns.flatMap(({ role, ...column }) => (role === 'key' ? column : [])),
    attributes: columns.flatMap(({ role, name, type, source }) =>
      isAttribute(role) ? { name, type, source, scd: role } : [],
    ),
  };
}

export function ColumnsEditor({
  columns,
  onChange,
}: {
  columns: DraftColumn[];
  onChange: (columns: DraftColumn[]) => void;
}) {
  const set = (index: number, change: Partial<DraftColumn>) =>
    onChange(columns.with(index, { ...columns[index]!, ...change }));
  return (
    <Table
      label="Columns"
      rows={columns}
      columns={[
        { heading: 'Column', cell: ({ name }) => name },
        {
          heading: 'Type',
          cell: ({ name, type }, i) => (
            <Select
              aria-label={`Type of ${name}`}
              value={type}
              options={TYPES}
              onChange={(to) => set(i, { type: to })}
            />
          ),
        },
        {
          heading: 'Role',
          kind: 'wide',
          cell: ({ name, role }, i) => (
            <Select
              aria-label={`Role of ${name}`}
              value={role}
              options={ROLES}
              onChange={(to) => set(i, { role: to })}
            />
          ),
        },
      ]}
    />
  );
}
