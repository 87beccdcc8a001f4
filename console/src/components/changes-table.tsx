import type { Batch, Change } from '../api/types';
import { keyHeading } from '../format/values';
import { Badge } from './badge';
import { BatchCounts } from './batch-counts';
import { useDimension } from './dimension-context';
import { Table } from './table';
import { Differences, MemberKey, MemberLink } from './values';

/** A preview's members are not links: they may not exist yet, and leaving the page would lose the preview. */
export function ChangesTable({ changes, preview }: { changes: Change[]; preview?: boolean }) {
  const dimension = useDimension();
  return (
    <Table
      label="Changes"
      rows={changes}
      columns={[
        {
          heading: keyHeading(dimension),
          cell: ({ key }) => (preview ? <MemberKey of={key} /> : <MemberLink of={key} />),
        },
        { heading: 'Change', cell: ({ op }) => <Badge word={op} /> },
        { heading: 'Surrogate key', kind: 'number', cell: ({ surrogateKey }) => surrogateKey },
        { heading: 'Columns', kind: 'wide', cell: (change) => <ChangedColumns change={change} /> },
      ]}
    />
  );
}

function ChangedColumns({ change: { op, changed = {} } }: { change: Change }) {
  if (op === 'insert') return <span className="muted">A new version</span>;
  if (op === 'retire') return <span className="muted">Valid at no time now; its key still joins</span>;
  return <Differences differences={Object.entries(changed).map(([column, values]) => ({ column, ...values }))} />;
}

/** What a dry run says would happen. */
export function DryRun({ batch }: { batch: Batch }) {
  const { sample = [], versions } = batch;
  const total = versions.inserted + versions.updated + versions.retired;
  return (
    <>
      <BatchCounts batch={batch} />
      {total === 0 && <p className="muted">The table would stay as it is.</p>}
      {sample.length > 0 && (
        <div className="sample">
          <h3>{sample.length < total ? `The first ${sample.length} changes` : 'The changes'}</h3>
          <ChangesTable changes={sample} preview />
        </div>
      )}
    </>
  );
}
