import type { Sql } from '../database.js';
import { restatementsViewDdl } from '../feeds/restatements-view.js';
import { runAll } from '../sql/session.js';
import { Exclusive } from '../table/exclusive.js';
import { Layout } from '../table/layout.js';
import { takenNames, visitShardsInTurn } from '../table/relations.js';
import { keysViewDdl, keysViewName } from './keys-view.js';

const mergeStoresDdl = ({ stores: { links, routes }, boundType }: Layout): string[] => [
  `CREATE TABLE ${links} (
    member uuid PRIMARY KEY, key text, into_member uuid, merged_at ${boundType}, is_rename boolean, batch bigint, n integer,
    renamed_at ${boundType})`,
  `CREATE INDEX ON ${links} (into_member) WHERE into_member IS NOT NULL`,
  `CREATE INDEX ON ${links} (into_member) WHERE is_rename`,
  `CREATE INDEX ON ${links} (batch, n) WHERE into_member IS NOT NULL`,
  `CREATE TABLE ${routes} (
    member uuid NOT NULL, valid_from ${boundType}, valid_to ${boundType}, target uuid NOT NULL, since bigint NOT NULL, until bigint)`,
  `ALTER TABLE ${routes} REPLICA IDENTITY FULL`,
  `CREATE INDEX ON ${routes} (member)`,
  `CREATE INDEX ON ${routes} (target)`,
];

/** Makes a dimension ready for its first merge. Gives whether it has the view of keys. */
export async function openForMerges(sql: Sql, layout: Layout, lockSeconds: number): Promise<boolean> {
  const { dimension } = layout;
  const { definition } = dimension;
  if (layout.sharded) await visitShardsInTurn(sql);
  await runAll(sql, mergeStoresDdl(layout));
  await sql.query('UPDATE dimkeeper.dimensions SET merged = true WHERE id = $1', [dimension.id]);
  dimension.merged = true;
  await new Exclusive(sql, lockSeconds).run([], [restatementsViewDdl(layout)]);
  await sql.query('SET LOCAL lock_timeout = 0');
  const isTaken = (await takenNames(sql, definition.table.schema, [keysViewName(definition)])).length > 0;
  const ddl = isTaken ? null : keysViewDdl(layout);
  if (ddl) await sql.query(ddl);
  return ddl !== null;
}
