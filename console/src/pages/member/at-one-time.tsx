import type { Found, Origin, Version } from '../../api/types';
import { useResource, type Resource } from '../../api/use-resource';
import { KnownField, useKnownAfter } from '../../components/as-known';
import { Marks } from '../../components/badge';
import { BatchLink } from '../../components/batch-link';
import { useDimension } from '../../components/dimension-context';
import { Loaded } from '../../components/loaded';
import { MomentField } from '../../components/moment-field';
import { ColumnValue, MemberLink } from '../../components/values';
import { attributeColumns, keyParts } from '../../format/values';
import { setFilter } from '../../navigation/paging';
import { dimensionUrl } from '../../navigation/paths';
import { useParameter } from '../../navigation/router';

const ABSENCES: Record<string, string | undefined> = {
  deleted: 'The member was deleted at that time.',
  early: 'The member had no version yet at that time.',
  missing: 'The member has no version.',
};

interface AtOneTimeProps {
  member: string[];
  /** What a lookup finds at the page's time. */
  found: Resource<Found>;
  /** That version, if it is the member's own. */
  chosen: Version | undefined;
}

export function AtOneTime({ member, found, chosen }: AtOneTimeProps) {
  const dimension = useDimension();
  const at = useParameter('at');
  const knownAfter = useKnownAfter();
  return (
    <section className="panel rows" aria-label="At one time">
      <div className="toolbar">
        <MomentField label="As of" value={at} onChange={(moment) => setFilter({ at: moment })} />
        <KnownField />
        {chosen && (
          <p className="origin">
            <strong>Version {chosen.version}</strong> <Marks version={chosen} />
          </p>
        )}
      </div>
      <Loaded resource={found}>
        {({ status, attributes, resolvedTo }) => (
          <div className="rows">
            {resolvedTo && (
              <p>
                A merge leads this key to <MemberLink of={resolvedTo} at={at} /> at that time.
              </p>
            )}
            {ABSENCES[status] ? (
              <p className="muted">{ABSENCES[status]}</p>
            ) : knownAfter ? (
              <ValuesAt attributes={attributes} />
            ) : (
              <TracedValues attributes={attributes} member={resolvedTo ? keyParts(dimension, resolvedTo) : member} />
            )}
          </div>
        )}
      </Loaded>
    </section>
  );
}

/** `member` is the one whose version it is. What lies behind a value is known only as of now. */
function TracedValues({ attributes, member }: Pick<Found, 'attributes'> & { member: string[] }) {
  const dimension = useDimension();
  const url = dimensionUrl(dimension.name, 'origins', { key: member, at: useParameter('at') });
  const { data, loading } = useResource<{ items: Origin[] }>(url);
  return <ValuesAt attributes={attributes} origins={loading ? [] : data?.items} />;
}

function ValuesAt({ attributes, origins = [] }: Pick<Found, 'attributes'> & { origins?: Origin[] }) {
  const dimension = useDimension();
  return (
    <dl className="facts">
      {attributeColumns(dimension).map(({ name }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <ColumnValue column={name} value={attributes?.[name]} whole />
            <Behind origin={origins.find(({ attribute }) => attribute === name)} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Behind({ origin }: { origin: Origin | undefined }) {
  if (!origin?.batch) return origin?.source && <small>From {origin.source}</small>;
  const { batch, corrected, source } = origin;
  return (
    <small>
      {corrected ? 'Corrected in ' : source ? `From ${source}, in ` : 'From '}
      <BatchLink id={batch.id} label={corrected ? batch.label : null} />
    </small>
  );
}
