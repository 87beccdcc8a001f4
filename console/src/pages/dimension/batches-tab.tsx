import type { Batch } from '../../api/types';
import { Badge } from '../../components/badge';
import { BatchLink } from '../../components/batch-link';
import { useDimension } from '../../components/dimension-context';
import { Empty } from '../../components/page';
import { Paged } from '../../components/paged';
import { watchBatches } from '../../components/pending-batches';
import { Table, type TableColumn } from '../../components/table';
import { Time } from '../../components/values';
import { formatCount } from '../../format/numbers';
import { toTheSecond } from '../../format/time';
import { dimensionUrl } from '../../navigation/paths';

function count(heading: string, of: (batch: Batch) => number): TableColumn<Batch> {
  return {
    heading,
    kind: 'number',
    cell: (batch) => <span className={of(batch) ? undefined : 'zero'}>{formatCount(of(batch))}</span>,
  };
}

const COLUMNS: TableColumn<Batch>[] = [
  { heading: 'Batch', kind: 'wide', cell: ({ id, label }) => id && <BatchLink id={id} label={label} /> },
  { heading: 'Status', cell: ({ status }) => <Badge word={status} /> },
  {
    heading: 'Mode',
    cell: ({ mode, reverts, source }) => (reverts ? `revert of ${reverts}` : source ? `${mode} from ${source}` : mode),
  },
  {
    heading: 'As of',
    cell: ({ asOf, acceptedAt }) => (
      <>
        <Time value={toTheSecond(asOf)} />
        <small>
          Received <Time value={toTheSecond(acceptedAt)} />
        </small>
      </>
    ),
  },
  count('Rows', ({ rows }) => rows.received),
  count('Rejected', ({ rows }) => rows.rejected),
  count('New', ({ members }) => members.new),
  count('Changed', ({ members }) => members.versioned + members.overwritten),
  count('Deleted', ({ members }) => members.deleted),
];

export function BatchesTab() {
  const { name } = useDimension();
  return (
    <Paged<Batch>
      name="batches"
      again={watchBatches}
      url={dimensionUrl(name, 'batches')}
      empty={<Empty title="No batches">Each file that is loaded is listed here, newest first.</Empty>}
    >
      {(batches) => <Table label="Batches" columns={COLUMNS} rows={batches} />}
    </Paged>
  );
}
