import { Badge, Marks } from '../../components/badge';
import { useDimension } from '../../components/dimension-context';
import { Table } from '../../components/table';
import { Differences, MemberLink, Span, Values } from '../../components/values';
import { formatTime } from '../../format/time';
import { keyHeading } from '../../format/values';
import type { ListedChange } from './listed-changes';

const WORDS = { insert: 'inserted', update: 'updated', retire: 'retired' };

/** What a batch did to the rows of the table. */
export function ChangesTable({ changes }: { changes: ListedChange[] }) {
  return (
    <Table
      label="Changes"
      rows={changes}
      columns={[
        { heading: keyHeading(useDimension()), cell: ({ key }) => <MemberLink of={key} /> },
        { heading: 'Change', cell: ({ op, deletes }) => <Badge word={deletes ? 'deleted' : WORDS[op]} /> },
        { heading: 'Values', kind: 'wide', cell: (change) => <ChangedValues change={change} /> },
        { heading: 'Surrogate key', kind: 'number', cell: ({ surrogateKey }) => surrogateKey },
      ]}
    />
  );
}

function ChangedValues({ change: { op, changed = {}, version, deletes } }: { change: ListedChange }) {
  const { columns, history } = useDimension();
  if (op === 'update' && !(deletes && version)) {
    const differences = Object.entries(changed).map(([column, { before, after }]) => {
      if (column !== columns.validFrom && column !== columns.validTo) return { column, before, after };
      const show = (bound: unknown) => (typeof bound === 'string' ? formatTime(bound, history.timeZone) : 'open');
      return { column, before: show(before), after: show(after) };
    });
    return <Differences differences={differences} />;
  }
  return (
    <div className="interval">
      <small>
        {op === 'retire' && 'Valid at no time now; its key still joins'}
        {op !== 'retire' && version && (
          <>
            <Span from={version.validFrom} to={version.validTo} /> {op === 'insert' && <Marks version={version} />}
          </>
        )}
      </small>
      {version && <Values of={version.attributes} />}
    </div>
  );
}
