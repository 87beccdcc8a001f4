import type { Version } from '../../api/types';
import { Marks } from '../../components/badge';
import { BatchLink } from '../../components/batch-link';
import { useDimension } from '../../components/dimension-context';
import { MomentField } from '../../components/moment-field';
import { Empty, PageHeader } from '../../components/page';
import { Paged } from '../../components/paged';
import { Value, ZoneNote } from '../../components/values';
import { useResource } from '../../api/use-resource';
import { Loaded } from '../../components/loaded';
import { attributeColumns, keyHeading, keyLabel } from '../../format/values';
import { dimensionPath, dimensionUrl } from '../../navigation/paths';
import { asLastSeen, setQuery, useAddress, useParameter } from '../../navigation/router';
import { Timeline } from './timeline';
import { VersionsTable } from './versions-table';

interface Found {
  status: string;
  surrogateKey: string | null;
  attributes: Version['attributes'];
}

const ABSENCES: Record<string, string | undefined> = {
  deleted: 'The member was deleted at that time.',
  early: 'The member had no version yet at that time.',
};

export function MemberPage() {
  const dimension = useDimension();
  const { name } = dimension;
  const key = useAddress().searchParams.getAll('key');
  const at = useParameter('at');
  const include = attributeColumns(dimension).map((column) => column.name);
  const found = useResource<Found>(dimensionUrl(name, 'lookup', { key, at, include: include.join() }));
  const nobody = <Empty title="No such member">No version has this key. Search the table for it.</Empty>;

  return (
    <>
      <PageHeader
        title={keyLabel(key)}
        trail={[
          ['Dimensions', '/'],
          [name, asLastSeen(dimensionPath(name))],
        ]}
        summary={
          <>
            A member of {name}, by {keyHeading(dimension)}. <ZoneNote />
          </>
        }
      />
      <Paged<Version>
        name="versions"
        url={dimensionUrl(name, 'history', { key, batches: true })}
        size={200}
        empty={nobody}
      >
        {(versions) => {
          const chosen = versions.find(({ surrogateKey }) => surrogateKey === found.data?.surrogateKey);
          return (
            <div className="rows">
              <Timeline versions={versions} chosen={chosen} onChoose={({ validFrom }) => setQuery({ at: validFrom })} />
              <section className="panel rows" aria-label="At one time">
                <div className="toolbar">
                  <MomentField label="As of" value={at} onChange={(moment) => setQuery({ at: moment })} />
                  {chosen && <Origin version={chosen} />}
                </div>
                <Loaded resource={found}>{(data) => <Attributes found={data} names={include} />}</Loaded>
              </section>
              <VersionsTable versions={versions} />
            </div>
          );
        }}
      </Paged>
    </>
  );
}

function Origin({ version }: { version: Version }) {
  const inserted = version.batches?.inserted;
  return (
    <p className="origin">
      <strong>Version {version.version}</strong> <Marks version={version} />
      {inserted && (
        <>
          {' from '}
          <BatchLink {...inserted} />
        </>
      )}
    </p>
  );
}

function Attributes({ found: { status, attributes }, names }: { found: Found; names: string[] }) {
  if (ABSENCES[status]) return <p className="muted">{ABSENCES[status]}</p>;
  return (
    <dl className="facts">
      {names.map((name) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <Value value={attributes[name]} whole />
          </dd>
        </div>
      ))}
    </dl>
  );
}
