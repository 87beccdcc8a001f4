import type { DiffEntry } from '../../api/types';
import { Badge } from '../../components/badge';
import { useDimension } from '../../components/dimension-context';
import { Skeleton } from '../../components/loaded';
import { MomentField } from '../../components/moment-field';
import { Empty } from '../../components/page';
import { Paged } from '../../components/paged';
import { Table } from '../../components/table';
import { Differences, MemberLink, Value } from '../../components/values';
import { eveOf } from '../../format/time';
import { differences, keyHeading } from '../../format/values';
import { dimensionUrl } from '../../navigation/paths';
import { setQuery, useParameter } from '../../navigation/router';

interface DiffTabProps {
  /** The first day of the last period with changes, where the diff starts unless the address says otherwise. */
  latest?: string;
  waiting: boolean;
}

export function DiffTab({ latest = new Date().toISOString().slice(0, 10), waiting }: DiffTabProps) {
  const dimension = useDimension();
  const chosen = useParameter('from');
  const to = useParameter('to');
  if (!chosen && waiting) return <Skeleton />;
  const from = chosen || eveOf(latest, 'date');

  return (
    <>
      <div className="toolbar">
        <MomentField label="From" required value={from} onChange={(moment) => setQuery({ from: moment })} />
        <MomentField label="To" value={to} onChange={(moment) => setQuery({ from, to: moment })} />
      </div>
      <Paged<DiffEntry>
        url={dimensionUrl(dimension.name, 'diff', { from, to })}
        empty={<Empty title="No differences">Every member is the same at both times.</Empty>}
      >
        {(entries) => (
          <Table
            label="Differences"
            rows={entries}
            columns={[
              {
                heading: keyHeading(dimension),
                cell: ({ key, change }) => <MemberLink of={key} at={change === 'removed' ? from : to} />,
              },
              { heading: 'Change', cell: ({ change }) => <Badge word={change} /> },
              { heading: 'Values', kind: 'wide', cell: (entry) => <EntryValues entry={entry} /> },
            ]}
          />
        )}
      </Paged>
    </>
  );
}

const SHOWN_VALUES = 4;

function EntryValues({ entry: { change, before, after } }: { entry: DiffEntry }) {
  const dimension = useDimension();
  if (change === 'changed' && before && after)
    return <Differences differences={differences(dimension, before, after)} />;
  const version = change === 'removed' ? before : after;
  return (
    <span className="glimpse">
      {dimension.attributes.slice(0, SHOWN_VALUES).map(({ name }) => (
        <Value key={name} value={version?.attributes[name]} />
      ))}
    </span>
  );
}
