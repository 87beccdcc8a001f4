import type { Freshness } from '../../model/freshness.js';
import { addDuration, parseDuration } from '../../time/duration.js';
import { fromPostgresTime } from '../../time/time.js';
import type { Sql } from '../database.js';

const lastEnd = (status: string) => `(SELECT max(coalesce(ended_at, accepted_at)) FROM dimkeeper.batches
  WHERE dimension_id = d.id AND status = '${status}' AND mode <> 'revert')`;

type Row = [string, string | null, string, string, string | null, string | null];

/** By name, for the named dimensions or else for all, on the database's clock. A first load is due from registration. */
export async function readFreshness(sql: Sql, names: string[] | null = null): Promise<Map<string, Freshness>> {
  const rows = await sql.query<Row>(
    `SELECT name, definition -> 'source' ->> 'expectEvery', clock_timestamp(),
       (SELECT created_at FROM dimkeeper.revisions WHERE dimension_id = d.id AND revision = 1),
       greatest(${lastEnd('applied')}, ${lastEnd('reverted')}), ${lastEnd('failed')}
     FROM dimkeeper.dimensions d WHERE $1::text[] IS NULL OR name = ANY ($1)`,
    [names],
  );
  return new Map(
    rows.map(([name, expectEvery, now, registered, success, failure]) => {
      const every = parseDuration(expectEvery ?? '');
      const overdue =
        every !== null && addDuration(fromPostgresTime(success ?? registered), every) <= fromPostgresTime(now);
      return [
        name,
        {
          lastSuccess: success && fromPostgresTime(success),
          lastFailure: failure && fromPostgresTime(failure),
          overdue,
        },
      ];
    }),
  );
}
