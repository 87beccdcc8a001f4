import type { Version } from '../../api/types';
import { useKnownAfter } from '../../components/as-known';
import { useDimension } from '../../components/dimension-context';
import { Skeleton } from '../../components/loaded';
import { MomentField } from '../../components/moment-field';
import { Empty } from '../../components/page';
import { Paged } from '../../components/paged';
import { Offered } from '../../components/roles';
import { Table } from '../../components/table';
import { setFilter } from '../../navigation/paging';
import { dimensionPath, dimensionUrl } from '../../navigation/paths';
import { Link, useParameter } from '../../navigation/router';
import { FurtherVersions } from './further-versions';
import { ListTools } from './list-tools';
import { UnseenNote, usePastQuery } from './past';
import { SearchField } from './search-field';
import { useVersionColumns } from './version-columns';

export function TableTab() {
  const { name } = useDimension();
  const at = useParameter('at');
  const knownAfter = useKnownAfter();
  const typed = useParameter('search');
  const search = typed.trim();
  const columns = useVersionColumns(() => at);
  const past = usePastQuery();
  if (!past) return <Skeleton />;
  const url = dimensionUrl(name, 'versions', { ...(at ? { at, ...past } : { current: true, knownAfter }), search });

  return (
    <>
      <ListTools url={url} title={[name, at]}>
        <SearchField value={typed} onChange={(text) => setFilter({ search: text })} />
        <MomentField label="As of" value={at} onChange={(moment) => setFilter({ at: moment })} />
      </ListTools>
      {at && <UnseenNote query={past} />}
      <Paged<Version> name="members" url={url} empty={<NoMembers at={at} search={search} />}>
        {(versions) => <Table label="Members" columns={columns} rows={versions} />}
      </Paged>
      {search && <OtherMatches search={search} at={at} />}
    </>
  );
}

/** Where a search finds a member that is deleted, or whose only batch was reverted. */
function OtherMatches({ search, at }: { search: string; at: string }) {
  return (
    <FurtherVersions
      name="matches"
      label="Other matches"
      title={at ? 'Matches at any time' : 'Matches at other times'}
      about="Deleted members and retired versions are among them."
      query={{ search, retired: true, current: at ? undefined : false }}
      timeOf={({ validFrom, retired }) => (retired ? '' : validFrom)}
    />
  );
}

function NoMembers({ at, search }: { at: string; search: string }) {
  const { name } = useDimension();
  if (search) return <Empty title={`No member ${at ? 'of that time' : 'of the present'} matches “${search}”`} />;
  if (at) return <Empty title="No members at that time">Try a later date.</Empty>;
  return (
    <Empty title="No members">
      <Offered to="write">
        <Link to={dimensionPath(name, 'load')}>Load a file</Link> to add some.
      </Offered>
    </Empty>
  );
}
