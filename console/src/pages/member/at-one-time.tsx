import type { Found, Version } from '../../api/types';
import type { Resource } from '../../api/use-resource';
import { KnownField } from '../../components/as-known';
import { Marks } from '../../components/badge';
import { useDimension } from '../../components/dimension-context';
import { Loaded } from '../../components/loaded';
import { MomentField } from '../../components/moment-field';
import { Value } from '../../components/value';
import { MemberLink } from '../../components/values';
import { attributeColumns } from '../../format/values';
import { setQuery, useParameter } from '../../navigation/router';

const ABSENCES: Record<string, string | undefined> = {
  deleted: 'The member was deleted at that time.',
  early: 'The member had no version yet at that time.',
  missing: 'The member has no version.',
};

/** What a lookup finds at the page's time. `chosen` is that version, if it is the member's own. */
export function AtOneTime({ found, chosen }: { found: Resource<Found>; chosen: Version | undefined }) {
  const at = useParameter('at');
  return (
    <section className="panel rows" aria-label="At one time">
      <div className="toolbar">
        <MomentField label="As of" value={at} onChange={(moment) => setQuery({ at: moment })} />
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
            {ABSENCES[status] ? <p className="muted">{ABSENCES[status]}</p> : <ValuesAt attributes={attributes} />}
          </div>
        )}
      </Loaded>
    </section>
  );
}

function ValuesAt({ attributes }: Pick<Found, 'attributes'>) {
  return (
    <dl className="facts">
      {attributeColumns(useDimension()).map(({ name }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <Value value={attributes?.[name]} whole />
          </dd>
        </div>
      ))}
    </dl>
  );
}
