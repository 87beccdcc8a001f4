// The store `routes` has what `Merges.routesOf` gives, so that SQL follows any chain with one join. A route holds from the
// edit `since` up to the edit `until`. The one that is open at its end leads to the member's survivor.
import type { Answer, Route } from '../../model/merge.js';
import type { MemberId, SurrogateKey } from '../../model/version.js';
import type { Sql } from '../database.js';
import { hiddenArray, memberText, plainArray } from '../sql/sql-text.js';
import { Layout } from '../table/layout.js';

export function standingRoutesSql({ stores, knownEdit }: Layout): string {
  const stands =
    knownEdit === null ? 'until IS NULL' : `since <= ${knownEdit} AND (until IS NULL OR until > ${knownEdit})`;
  return `(SELECT member, valid_from, valid_to, target FROM ${stores.routes} WHERE ${stands})`;
}

/** Joins the route `r` that leads a member on at a bound, and its target's link `l`. */
export function routeJoinSql(layout: Layout, member: string, bound: string): string {
  return `LEFT JOIN ${standingRoutesSql(layout)} r ON r.member = ${member}
      AND coalesce(r.valid_from <= ${bound}, true) AND coalesce(r.valid_to > ${bound}, true)
    LEFT JOIN ${layout.stores.links} l ON l.member = r.target`;
}

/** Selects `member, valid_from, valid_to, surrogate_key`: what lookups find by way of a route. */
export function ledAnswersSql(layout: Layout): string {
  const v = layout.row('t');
  return `SELECT route.member, greatest(route.valid_from, ${v.from}) AS valid_from,
      least(route.valid_to, ${v.to}) AS valid_to, ${v.surrogateKey} AS surrogate_key
    FROM ${standingRoutesSql(layout)} route JOIN ${layout.table} t ON ${v.member} = route.target
    WHERE ${v.standing} AND coalesce(${v.from} < route.valid_to, true) AND coalesce(${v.to} > route.valid_from, true)`;
}

/** Each of these members gets these routes in place of its own, from the edit `n` on. */
export async function replaceRoutes(
  sql: Sql,
  { stores, boundType }: Layout,
  routes: ReadonlyMap<MemberId, Route[]>,
  n: number,
) {
  await sql.query(`UPDATE ${stores.routes} SET until = $2 WHERE member = ANY ($1::uuid[]) AND until IS NULL`, [
    plainArray([...routes.keys()]),
    n,
  ]);
  const rows = [...routes].flatMap(([member, own]) => own.map((route) => ({ member, ...route })));
  await sql.query(
    `INSERT INTO ${stores.routes} SELECT *, $5::bigint FROM unnest($1::uuid[], $2::${boundType}[], $3::${boundType}[], $4::uuid[])`,
    [
      ...(['member', 'from', 'to', 'target'] as const).map((field) =>
        plainArray(rows.map((row) => row[field] ?? 'NULL')),
      ),
      n,
    ],
  );
}

export async function readRoutes(
  sql: Sql,
  layout: Layout,
  members: readonly MemberId[],
): Promise<Map<MemberId, Route[]>> {
  const rows = await sql.query<[MemberId, string | null, string | null, MemberId]>(
    `SELECT ${memberText('member')}, valid_from, valid_to, ${memberText('target')} FROM ${standingRoutesSql(layout)} r
     WHERE member = ANY (${hiddenArray(1, 'uuid')}::uuid[])`,
    [plainArray(members)],
  );
  const routes = new Map(members.map((member) => [member, [] as Route[]]));
  for (const [member, from, to, target] of rows)
    routes.get(member)!.push({ from: from && layout.readBound(from), to: to && layout.readBound(to), target });
  return routes;
}

/** The members that are led to any of these at some time. */
export async function membersLedTo(sql: Sql, layout: Layout, targets: Iterable<MemberId>): Promise<MemberId[]> {
  const query = `SELECT DISTINCT ${memberText('member')} FROM ${standingRoutesSql(layout)} r WHERE target = ANY ($1::uuid[])`;
  return (await sql.query<[MemberId]>(query, [plainArray([...targets])])).flat();
}

/** The member, and all that merges join with it. */
export async function linkedMembers(sql: Sql, layout: Layout, member: MemberId): Promise<MemberId[]> {
  if (!layout.dimension.merged) return [member];
  const toSurvivors = `${standingRoutesSql(layout)} r WHERE valid_to IS NULL`;
  const rows = await sql.query<[MemberId]>(
    `WITH s AS (SELECT coalesce((SELECT target FROM ${toSurvivors} AND member = $1), $1) AS survivor)
     SELECT ${memberText('survivor')} FROM s
     UNION ALL SELECT ${memberText('member')} FROM ${toSurvivors} AND target = (SELECT survivor FROM s)`,
    [member],
  );
  return rows.flat();
}

/** Those at either end of a route that the edits of these feeds began or ended. */
export async function membersRerouted(
  sql: Sql,
  { stores, dimension }: Layout,
  feeds: readonly string[],
): Promise<string[]> {
  if (!dimension.merged) return [];
  const rows = await sql.query<[string]>(
    `WITH e AS (SELECT ARRAY(SELECT n FROM dimkeeper.edits WHERE dimension_id = $1 AND feed = ANY ($2::bigint[])) AS edits)
     SELECT DISTINCT unnest(ARRAY[member, target]) FROM ${stores.routes}, e WHERE since = ANY (edits) OR until = ANY (edits)`,
    [dimension.id, plainArray(feeds)],
  );
  return rows.flat();
}

/** The standing versions of these members, in time order. */
export async function ownAnswers(
  sql: Sql,
  layout: Layout,
  members: Iterable<MemberId>,
): Promise<Map<MemberId, Answer[]>> {
  const v = layout.row('v');
  const answers = new Map([...members].map((member) => [member, [] as Answer[]]));
  const rows = await sql.query<[MemberId, string, string | null, SurrogateKey]>(
    `SELECT ${memberText(v.member)}, ${v.from}, ${v.to}, ${v.surrogateKey} FROM ${layout.table} v
     WHERE ${v.member} = ANY ($1::uuid[]) AND ${v.standing} ORDER BY ${v.from}`,
    [plainArray([...answers.keys()])],
  );
  for (const [member, from, to, surrogateKey] of rows)
    answers.get(member)!.push({ from: layout.readBound(from), to: to && layout.readBound(to), surrogateKey });
  return answers;
}
