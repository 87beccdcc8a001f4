import type { Freshness } from '../../model/freshness.js';
import { addDuration, parseDuration } from '../../time/duration.js';
import { fromPostgresTime } from '../../time/time.js';
import type { Sql } from '../database.js';

/** Only what a source sends counts. A repair says nothing of whether its deliveries still come. */
const lastEnd = (status: string, and = '') => `(SELECT max(coalesce(ended_at, accepted_at)) FROM dimkeeper.batches
  WHERE dimension_id = d.id AND status = '${status}' AND mode IN ('incremental', 'snapshot', 'import') AND source IS NULL ${and})`;

/** A stale load is recorded only if it was queued, and says no more than that another came first. */
const LAST_FAILURE = lastEnd('failed', `AND error ->> 'code' IS DISTINCT FROM 'stale'`);

/** For each further source that is expected: how often, and when it last loaded or else was added. */
const FURTHER_SOURCES = `(SELECT json_agg(json_build_array(s.value ->> 'expectEvery', coalesce(
    (SELECT max(ended_at) FROM dimkeeper.batches
     WHERE dimension_id = d.id AND source = s.key AND status IN ('applied', 'reverted')),
    (SELECT min(created_at) FROM dimkeeper.revisions r
     WHERE dimension_id = d.id AND r.definition -> 'sources' -> s.key IS NOT NULL))::text))
  FROM json_each((d.definition -> 'sources')::json) s WHERE s.value ->> 'expectEvery' IS NOT NULL)`;

type Row = [string, string | null, string, string, string | null, string | null, string | null];
type Expected = [every: string | null, since: string];

/** By name, for the named dimensions or else for all, on the database's clock. A first load is due from registration. */
export async function readFreshness(sql: Sql, names: string[] | null = null): Promise<Map<string, Freshness>> {
  const rows = await sql.query<Row>(
    `SELECT name, definition -> 'source' ->> 'expectEvery', clock_timestamp(),
       (SELECT created_at FROM dimkeeper.revisions WHERE dimension_id = d.id AND revision = 1),
       greatest(${lastEnd('applied')}, ${lastEnd('reverted')}), ${LAST_FAILURE}, ${FURTHER_SOURCES}
     FROM dimkeeper.dimensions d WHERE $1::text[] IS NULL OR name = ANY ($1)`,
    [names],
  );
  return new Map(
    rows.map(([name, expectEvery, now, registered, success, failure, further]) => {
      const expected: Expected[] = [
        [expectEvery, success ?? registered],
        ...(JSON.parse(further ?? '[]') as Expected[]),
      ];
      return [
        name,
        {
          lastSuccess: success && fromPostgresTime(success),
          lastFailure: failure && fromPostgresTime(failure),
          overdue: expected.some((source) => isOverdue(source, now)),
        },
      ];
    }),
  );
}

function isOverdue([every, since]: Expected, now: string): boolean {
  const duration = parseDuration(every ?? '');
  return duration !== null && addDuration(fromPostgresTime(since), duration) <= fromPostgresTime(now);
}
