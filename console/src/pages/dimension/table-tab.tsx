import type { Version } from '../../api/types';
import { Marks } from '../../components/badge';
import { useDimension } from '../../components/dimension-context';
import { MomentField } from '../../components/moment-field';
import { Empty } from '../../components/page';
import { Paged } from '../../components/paged';
import { Offered } from '../../components/roles';
import { Table, type TableColumn } from '../../components/table';
import { MemberLink, Time, Value } from '../../components/values';
import { attributeColumns, keyHeading } from '../../format/values';
import { dimensionPath, dimensionUrl } from '../../navigation/paths';
import { Link, setQuery, useParameter } from '../../navigation/router';
import { SearchField } from './search-field';

export function TableTab() {
  const dimension = useDimension();
  const at = useParameter('at');
  const search = useParameter('search');
  const url = dimensionUrl(dimension.name, 'versions', { at, current: at ? undefined : true, search: search.trim() });

  const columns: TableColumn<Version>[] = [
    {
      heading: keyHeading(dimension),
      cell: (version) => (
        <>
          <MemberLink of={version.key} at={at} /> <Marks version={version} />
        </>
      ),
    },
    ...attributeColumns(dimension).map(({ name, numeric }) => ({
      heading: name,
      kind: numeric ? ('number' as const) : undefined,
      cell: ({ attributes }: Version) => <Value value={attributes[name]} />,
    })),
    { heading: 'Version', kind: 'number', cell: ({ version }) => version },
    { heading: 'Valid from', cell: ({ validFrom }) => <Time value={validFrom} /> },
    { heading: 'Valid to', cell: ({ validTo }) => <Time value={validTo} /> },
  ];

  return (
    <>
      <div className="toolbar">
        <SearchField value={search} onChange={(text) => setQuery({ search: text })} />
        <MomentField label="As of" value={at} onChange={(moment) => setQuery({ at: moment })} />
      </div>
      <Paged<Version> url={url} empty={<NoMembers at={at} search={search} />}>
        {(versions) => <Table label="Members" columns={columns} rows={versions} />}
      </Paged>
    </>
  );
}

function NoMembers({ at, search }: { at: string; search: string }) {
  const { name } = useDimension();
  if (search) {
    return (
      <Empty title={`Nothing matches “${search}”`}>A deleted member is found as of a date when it was live.</Empty>
    );
  }
  if (at) return <Empty title="No members at that time">Try a later date.</Empty>;
  return (
    <Empty title="No members">
      <Offered to="write">
        <Link to={dimensionPath(name, 'load')}>Load a file</Link> to add some.
      </Offered>
    </Empty>
  );
}
