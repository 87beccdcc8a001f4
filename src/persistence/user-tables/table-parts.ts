import type { TablePlace } from '../../model/table-place.js';
import type { Sql } from '../database.js';
import { hasCitus } from '../table/relations.js';
import { isMissingTable, quotedPlace, tableMissing, type UserTable } from './describe-table.js';

/** A table, or one of its partitions or heirs. */
export interface TablePart {
  /** A condition that its rows meet, for a partition. */
  bounds: string | null;
  bytes: number;
  /** Whether its rows are in this server's own blocks, where a `ctid` finds them. */
  isLocal: boolean;
}

/** By their ids. */
export async function partsOf(sql: Sql, { oid }: UserTable): Promise<Map<string, TablePart>> {
  const distributed = (await hasCitus(sql)) ? 'AND c.oid NOT IN (SELECT logicalrelid FROM pg_dist_partition)' : '';
  const rows = await sql.query<[string, string | null, string, string]>(
    `WITH RECURSIVE parts (oid) AS (
       SELECT $1::oid UNION SELECT inhrelid FROM pg_inherits JOIN parts ON inhparent = parts.oid)
     SELECT c.oid, pg_get_partition_constraintdef(c.oid), pg_relation_size(c.oid), relkind IN ('r', 'p') ${distributed}
     FROM parts JOIN pg_class c USING (oid)`,
    [oid],
  );
  return new Map(
    rows.map(([id, bounds, bytes, isLocal]) => [id, { bounds, bytes: Number(bytes), isLocal: isLocal === 't' }]),
  );
}

/** It comes before the snapshot, since a table that is rewritten meanwhile looks empty to an older one. */
export async function holdTable(sql: Sql, place: TablePlace): Promise<void> {
  await sql.query(`LOCK ${quotedPlace(place)} IN ACCESS SHARE MODE`).catch((error: unknown) => {
    throw isMissingTable(error) ? tableMissing(place) : error;
  });
}
