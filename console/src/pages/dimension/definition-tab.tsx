import type { Dimension } from '../../api/types';
import { Badge } from '../../components/badge';
import { useDimension } from '../../components/dimension-context';
import { Table } from '../../components/table';
import { CONTROLS } from '../../messages/controls';

type Column = Dimension['businessKey' | 'attributes'][number];

function typeName({ type, maxLength, precision, scale }: Column): string {
  const sizes = [maxLength, precision, scale].filter((size) => typeof size === 'number');
  return sizes.length > 0 ? `${type}(${sizes.join(', ')})` : type;
}

function roleOf(column: Column) {
  if (!('scd' in column)) return <Badge word="key" />;
  return column.discontinued ? <Badge word="discontinued" /> : CONTROLS.scd.options?.[column.scd];
}

export function DefinitionTab() {
  const dimension = useDimension();
  return (
    <div className="rows">
      <Table<Column>
        label="Columns"
        rows={[...dimension.businessKey, ...dimension.attributes]}
        columns={[
          { heading: 'Column', cell: ({ name }) => name },
          { heading: 'Type', cell: (column) => <code>{typeName(column)}</code> },
          { heading: 'On a change', cell: roleOf },
          { heading: 'Read from', kind: 'wide', cell: ({ source, derive }) => (derive ? 'an expression' : source) },
        ]}
      />
      <details>
        <summary>The whole definition</summary>
        <pre tabIndex={0}>{JSON.stringify(dimension, null, 2)}</pre>
      </details>
    </div>
  );
}
