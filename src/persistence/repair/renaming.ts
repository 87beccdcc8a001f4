import type { Dimension } from '../../model/definition.js';
import type { Scope } from '../../model/log.js';
import type { Sql } from '../database.js';
import type { Layout } from '../tables/layout.js';

/** Past changes go by the columns' new names, so that an erasure finds them. */
export async function renameInChanges(
  sql: Sql,
  { stores }: Layout,
  renames: ReadonlyMap<string, string>,
): Promise<void> {
  if (renames.size === 0) return;
  await sql.query(
    `UPDATE ${stores.changes} SET changed = (
       SELECT json_object_agg(coalesce($1::jsonb ->> key, key), value)::text FROM json_each(changed::json))
     WHERE changed::jsonb ?| $2::text[]`,
    [JSON.stringify(Object.fromEntries(renames)), [...renames.keys()]],
  );
}

export async function rewriteScopes(sql: Sql, { id }: Dimension, rewrite: (scope: Scope) => Scope): Promise<void> {
  const rows = await sql.query<[string, string]>(
    'SELECT id, scope FROM dimkeeper.batches WHERE dimension_id = $1 AND scope IS NOT NULL',
    [id],
  );
  await sql.query(
    'UPDATE dimkeeper.batches b SET scope = u.scope FROM unnest($1::bigint[], $2::json[]) u (id, scope) WHERE b.id = u.id',
    [rows.map(([batch]) => batch), rows.map(([, scope]) => JSON.stringify(rewrite(JSON.parse(scope) as Scope)))],
  );
}
