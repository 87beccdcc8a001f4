import type { DiffEntry } from '../../api/types';
import { Badge } from '../../components/badge';
import { useDimension } from '../../components/dimension-context';
import { Skeleton } from '../../components/loaded';
import { MomentField } from '../../components/moment-field';
import { Empty } from '../../components/page';
import { Paged } from '../../components/paged';
import { Table } from '../../components/table';
import { Differences, MemberLink, Values } from '../../components/values';
import { plural } from '../../format/numbers';
import { eveOf, isLater, today } from '../../format/time';
import { differences, keyHeading } from '../../format/values';
import { setFilter } from '../../navigation/paging';
import { dimensionUrl } from '../../navigation/paths';
import { useParameter } from '../../navigation/router';
import { useHiddenColumns } from './column-chooser';
import { FurtherVersions } from './further-versions';
import { ListTools } from './list-tools';
import { UnseenNote, usePastQuery } from './past';

interface DiffTabProps {
  /** The first day of the last period with changes, where the diff starts unless the address says otherwise. */
  latest?: string;
  waiting: boolean;
}

export function DiffTab({ latest, waiting }: DiffTabProps) {
  const dimension = useDimension();
  const chosen = useParameter('from');
  const to = useParameter('to');
  const past = usePastQuery();
  if (!past || (!chosen && waiting)) return <Skeleton />;
  const from = chosen || eveOf(latest ?? today(dimension.history.timeZone), 'date');
  const url = dimensionUrl(dimension.name, 'diff', { from, to, ...past });
  const marksDeleted = dimension.history.onDelete === 'markDeleted';

  return (
    <>
      <ListTools url={url} title={[dimension.name, 'diff', from, to]}>
        <MomentField label="From" required value={from} onChange={(moment) => setFilter({ from: moment })} />
        <MomentField label="To" value={to} onChange={(moment) => setFilter({ from, to: moment })} />
      </ListTools>
      {isLater(from, to || new Date().toISOString(), dimension.history.timeZone) && (
        <p className="notice warnings pending" role="status">
          From is after To, so this diff runs backwards: what was added shows as removed, and new values as old.
        </p>
      )}
      <UnseenNote query={past} />
      {marksDeleted && (
        <p className="notice pending">
          A deletion here only marks a version, and gives it no end, so no diff has it. Any members that are marked
          deleted are listed below the diff.
        </p>
      )}
      <Paged<DiffEntry>
        name="differences"
        url={url}
        empty={<Empty title="No differences">Every member has the same values at both times.</Empty>}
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
      {marksDeleted && (
        <FurtherVersions
          name="deleted"
          label="Marked deleted"
          title="Marked deleted, at any time"
          about="A member’s page names the batch that deleted it."
          query={{ current: true, deleted: true }}
          timeOf={() => ''}
        />
      )}
    </>
  );
}

function EntryValues({ entry: { change, before, after } }: { entry: DiffEntry }) {
  const dimension = useDimension();
  const hidden = useHiddenColumns();
  if (change !== 'changed' || !before || !after) {
    return <Values of={(change === 'removed' ? before : after)?.attributes ?? {}} hidden={hidden} />;
  }
  const all = differences(dimension, before.attributes, after.attributes);
  const shown = all.filter(({ column }) => !hidden.includes(column));
  return (
    <>
      <Differences differences={shown} />
      {shown.length < all.length && <small>{plural(all.length - shown.length, 'change')} in hidden columns</small>}
    </>
  );
}
