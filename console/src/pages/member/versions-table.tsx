import type { Version } from '../../api/types';
import { Marks } from '../../components/badge';
import { BatchLink } from '../../components/batch-link';
import { useDimension } from '../../components/dimension-context';
import { Table } from '../../components/table';
import { Differences, Time } from '../../components/values';
import { differences } from '../../format/values';

/** A version that is overwritten daily has many. */
const SHOWN_UPDATES = 3;

export function VersionsTable({ versions }: { versions: Version[] }) {
  return (
    <Table
      label="Versions"
      rows={versions}
      columns={[
        { heading: 'Version', kind: 'number', cell: ({ version }) => version },
        { heading: 'Valid from', cell: ({ validFrom }) => <Time value={validFrom} /> },
        { heading: 'Valid to', cell: ({ validTo }) => <Time value={validTo} /> },
        {
          heading: 'What changed',
          kind: 'wide',
          cell: (version, i) => <Change before={versions[i - 1]} after={version} />,
        },
        { heading: 'Written by', cell: (version) => <Writers version={version} /> },
        { heading: 'Surrogate key', kind: 'number', cell: ({ surrogateKey }) => surrogateKey },
      ]}
    />
  );
}

function Change({ before, after }: { before: Version | undefined; after: Version }) {
  const dimension = useDimension();
  const returned = before && (before.validTo !== after.validFrom || (before.deleted && !after.deleted));
  const remark = after.version === 1 ? 'The first version' : returned && 'Back after a deletion';
  return (
    <>
      <Marks version={after} /> {remark && <span className="muted">{remark}</span>}
      {before && <Differences differences={differences(dimension, before.attributes, after.attributes)} />}
    </>
  );
}

function Writers({ version: { batches } }: { version: Version }) {
  const { columns } = useDimension();
  const bookkeeping: unknown[] = Object.values(columns);
  const deed = (changed: string[]) => {
    const values = changed.filter((column) => !bookkeeping.includes(column));
    if (values.length > 0) return `overwrote ${values.join(', ')}`;
    if (changed.includes(columns.validFrom)) return 'moved its start';
    if (changed.includes(columns.validTo)) return 'set its end';
    return columns.deleted !== null && changed.includes(columns.deleted) ? 'set its deletion mark' : undefined;
  };
  const updates = (batches?.updated ?? []).filter(({ changed }) => deed(changed));
  return (
    <>
      {batches?.inserted ? <BatchLink {...batches.inserted} /> : <span className="muted">A lookup</span>}
      {updates.length > SHOWN_UPDATES && <small>{updates.length - SHOWN_UPDATES} earlier updates</small>}
      {updates.slice(-SHOWN_UPDATES).map(({ id, changed }) => (
        <small key={id}>
          <BatchLink id={id} /> {deed(changed)}
        </small>
      ))}
    </>
  );
}
