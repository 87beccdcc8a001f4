import type { Change } from '../../api/types';
import { Badge } from '../../components/badge';
import { useDimension } from '../../components/dimension-context';
import { Table } from '../../components/table';
import { Differences, MemberLink } from '../../components/values';
import { formatTime } from '../../format/time';
import { keyHeading } from '../../format/values';

/** What a batch did to the rows of the table. */
export function ChangesTable({ changes }: { changes: Change[] }) {
  return (
    <Table
      label="Changes"
      rows={changes}
      columns={[
        { heading: keyHeading(useDimension()), cell: ({ key }) => <MemberLink of={key} /> },
        { heading: 'Change', cell: ({ op }) => <Badge word={op} /> },
        { heading: 'Surrogate key', kind: 'number', cell: ({ surrogateKey }) => surrogateKey },
        { heading: 'Columns', kind: 'wide', cell: (change) => <ChangedColumns change={change} /> },
      ]}
    />
  );
}

function ChangedColumns({ change: { op, changed = {} } }: { change: Change }) {
  const { columns, history } = useDimension();
  if (op === 'insert') return <span className="muted">A new version</span>;
  if (op === 'retire') return <span className="muted">Valid at no time now; its key still joins</span>;
  const differences = Object.entries(changed).map(([column, { before, after }]) => {
    if (column !== columns.validFrom && column !== columns.validTo) return { column, before, after };
    const show = (bound: unknown) => (typeof bound === 'string' ? formatTime(bound, history.timeZone) : 'open');
    return { column, before: show(before), after: show(after) };
  });
  return <Differences differences={differences} />;
}
