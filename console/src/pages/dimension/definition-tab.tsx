import { describeType } from '../../../../src/evolving/widening';
import type { Dimension } from '../../api/types';
import { Badge } from '../../components/badge';
import { DialogButton } from '../../components/dialog-button';
import { useDimension } from '../../components/dimension-context';
import { Offered } from '../../components/roles';
import { Table } from '../../components/table';
import { CONTROLS } from '../../messages/controls';
import { dimensionPath } from '../../navigation/paths';
import { Link } from '../../navigation/router';
import { DeleteDialog } from '../definition/delete-dialog';

type Column = Dimension['businessKey' | 'attributes'][number];

const RULES = ['firstVersionFrom', 'onDelete', 'onLate', 'grain'] as const;

function roleOf(column: Column) {
  if (!('scd' in column)) return <Badge word="key" />;
  return column.discontinued ? <Badge word="discontinued" /> : CONTROLS.scd.options?.[column.scd];
}

export function DefinitionTab() {
  const dimension = useDimension();
  return (
    <div className="rows">
      <Offered to="admin">
        <div className="actions">
          <Link className="button" to={dimensionPath(dimension.name, 'change')}>
            Change the definition
          </Link>
          <DialogButton label="Delete…">{(close) => <DeleteDialog onClose={close} />}</DialogButton>
        </div>
      </Offered>
      <Table<Column>
        label="Columns"
        rows={[...dimension.businessKey, ...dimension.attributes]}
        columns={[
          { heading: 'Column', cell: ({ name }) => name },
          { heading: 'Type', cell: (column) => <code>{describeType(column)}</code> },
          { heading: 'On a change', cell: roleOf },
          dimension.sources !== undefined && {
            heading: CONTROLS.fedBy.label,
            cell: (column) => ('fedBy' in column ? column.fedBy : 'The main source'),
          },
          { heading: 'Read from', kind: 'wide', cell: ({ source, derive }) => (derive ? 'an expression' : source) },
        ]}
      />
      <dl className="facts">
        {RULES.map((rule) => (
          <div key={rule}>
            <dt>{CONTROLS[rule].label}</dt>
            <dd>{CONTROLS[rule].options?.[dimension.history[rule]]}</dd>
          </div>
        ))}
      </dl>
      <details>
        <summary>The whole definition</summary>
        <pre tabIndex={0}>{JSON.stringify(dimension, null, 2)}</pre>
      </details>
    </div>
  );
}
