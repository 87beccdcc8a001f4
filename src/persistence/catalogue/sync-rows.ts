import type { Instant } from '../../time/time.js';
import type { Sql } from '../database.js';
import type { EditMark } from '../feeds/edits.js';

/** Where a fact table's last sync left off. */
export interface SyncPlace {
  /** A hash of all else that decided its keys: the definitions, and the table with its columns. */
  basis: string;
  /** By dimension. */
  marks: Record<string, EditMark>;
  at: Instant;
  /** An earlier release did not note it. */
  ended?: SyncEnd;
}

/** What stood when a sync had ended: enough to tell, without the fact table, whether it has fallen behind. */
export interface SyncEnd {
  /** A hash of the fact's definition and those of its dimensions. */
  definitions: string;
  /** By dimension, after the sync's own placeholders where every lookup of it infers. */
  marks: Record<string, EditMark>;
}

export async function readSyncPlace(sql: Sql, fact: string): Promise<SyncPlace | null> {
  const [row] = await sql.query('SELECT synced FROM dimkeeper.facts WHERE name = $1', [fact]);
  return JSON.parse(row?.[0] ?? 'null') as SyncPlace | null;
}

export async function saveSyncPlace(sql: Sql, fact: string, place: SyncPlace): Promise<void> {
  await sql.query('UPDATE dimkeeper.facts SET synced = $2 WHERE name = $1', [fact, JSON.stringify(place)]);
}

/** Holds off the table's other syncs until the transaction ends. Gives whether it had to wait for one. */
export async function takeSyncTurn(sql: Sql, table: string): Promise<boolean> {
  const key = "hashtext('dimkeeper.sync'), hashtext($1)";
  const [taken] = await sql.query(`SELECT pg_try_advisory_xact_lock(${key})`, [table]);
  if (taken![0] === 't') return false;
  await sql.query(`SELECT pg_advisory_xact_lock(${key})`, [table]);
  return true;
}
