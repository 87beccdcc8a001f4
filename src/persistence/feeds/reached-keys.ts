import type { SurrogateKey } from '../../model/version.js';
import { boundOf, type Instant } from '../../time/time.js';
import type { Sql } from '../database.js';
import { membersRerouted } from '../merges/routes.js';
import { Bindings } from '../sql/bindings.js';
import { plainArray } from '../sql/sql-text.js';
import { Layout } from '../table/layout.js';
import { changedKeysSql } from './edits.js';

/** What may have changed the answers of lookups. */
export interface Causes {
  feeds: readonly string[];
  /** For lookups of the present, where versions may lie in the future: when they were last made. */
  presentAt?: Instant | undefined;
}

/** Whether these feeds changed any row, or where any lookup is led. */
export async function reachesAny(sql: Sql, layout: Layout, feeds: readonly string[]): Promise<boolean> {
  if (feeds.length === 0) return false;
  const changed = await sql.query(`${changedKeysSql(layout, '$1')} LIMIT 1`, [plainArray(feeds)]);
  return changed.length > 0 || (await membersRerouted(sql, layout, feeds)).length > 0;
}

/** Every surrogate key of the members whose lookups may have changed. Null where they are more than `most`. */
export async function reachedKeys(sql: Sql, layout: Layout, { feeds, presentAt }: Causes, most: number) {
  const [v, o] = [layout.row('v'), layout.row('o')];
  const bindings = new Bindings();
  const changed = changedKeysSql(layout, bindings.bind(plainArray(feeds), 'bigint[]'));
  const causes = [`${o.surrogateKey} = ANY (ARRAY(${changed}))`];
  const rerouted = await membersRerouted(sql, layout, feeds);
  if (rerouted.length > 0) causes.push(`${o.member} = ANY (${bindings.bind(plainArray(rerouted), 'uuid[]')})`);
  if (presentAt !== undefined) {
    const then = bindings.bind(boundOf(presentAt, layout.dimension.definition.history), layout.boundType);
    causes.push(`${o.covers(then)} <> ${o.covers(layout.now)}`, `${o.from} BETWEEN ${then} AND ${layout.now}`);
  }
  const members = causes.map((cause) => `SELECT ${o.member} FROM ${layout.table} o WHERE ${cause}`);
  const rows = await sql.query<[SurrogateKey]>(
    `SELECT ${v.surrogateKey} FROM ${layout.table} v WHERE ${v.member} = ANY (ARRAY(${members.join(' UNION ')})) LIMIT ${most + 1}`,
    bindings.values,
  );
  return rows.length > most ? null : rows.flat();
}
