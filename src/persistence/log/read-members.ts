import { valueColumns } from '../../model/definition.js';
import { emptyRecord, type Erased, type MemberRecord } from '../../model/log.js';
import type { MemberId, MemberVersion } from '../../model/version.js';
import { inOrder } from '../../processing/order.js';
import { fromPostgresTime, fromSharedTime, type Instant } from '../../time/time.js';
import type { Sql, TextRow } from '../database.js';
import { readLinks } from '../merges/links.js';
import { binaryArray } from '../sql/binary-rows.js';
import { hiddenArray, memberText, plainArray } from '../sql/sql-text.js';
import type { Layout } from '../table/layout.js';
import { readCheckpoint, readEntryText, readFoldState, type Widths } from './log-text.js';

/** For a member, the time of the earliest row to be added. A checkpoint before it spares reading the past. */
export type EarliestRow = (place: number) => Instant;

export type MemberRow = [MemberId, string, string | null, string | null, string | null, string | null, string | null];
export type LogRow = [MemberId, string, string, string | null, string | null];

/** All that is stored of these members, in their order. */
export async function readMembers(
  sql: Sql,
  layout: Layout,
  members: readonly MemberId[],
  earliestRow?: EarliestRow,
): Promise<MemberRecord[]> {
  const records = members.map(emptyRecord);
  const places = new Map(members.map((member, place) => [member, place]));
  const recordOf = (member: string) => records[places.get(member)!]!;
  const widths = widthsOf(layout);

  const states = await sql.query<MemberRow>(
    `SELECT ${stateFields(earliestRow !== undefined)} FROM ${layout.stores.members} WHERE member = ${anyMember(layout)}`,
    [binaryArray('uuid', members)],
  );
  for (const row of states)
    takeState(recordOf(row[0]), row, widths, row[5] ? earliestRow?.(places.get(row[0])!) : undefined);

  const whole = records.filter(({ checkpoint }) => !checkpoint);
  const recent = records.filter(({ checkpoint }) => checkpoint);
  const parts = [
    whole.length > 0 && readWhole(sql, layout, whole),
    recent.length > 0 && readRecent(sql, layout, recent),
  ];
  for (const [entries, versions] of await Promise.all(parts.filter((part) => part !== false))) {
    for (const row of entries) takeEntry(recordOf(row[0]), row, widths);
    for (const row of versions) recordOf(row[0]!).versions.push(layout.readVersion(row));
  }
  for (const record of records) completeRecord(record, layout);
  await readLinks(sql, layout, records);
  return records;
}

export function widthsOf({ dimension: { definition } }: Layout): Widths {
  return { attributes: definition.attributes.length, columns: valueColumns(definition).length };
}

export const stateFields = (withCheckpoint: boolean): string =>
  `${memberText('member')}, inferred, sealed_at, sealed_batch, seal, ${withCheckpoint ? 'checkpoint' : 'left(checkpoint, 0)'}, erased`;

/** Follows the last of a member's rows. */
export function completeRecord(record: MemberRecord, { dimension: { definition } }: Layout): void {
  inOrder(record.versions, byStart);
  if (record.erased?.key) record.key = definition.businessKey.map(() => null);
  else if (!hasKey(record)) record.key = record.versions[0]?.key ?? record.key;
}

const byStart = (a: MemberVersion, b: MemberVersion) => (a.from === b.from ? 0 : a.from < b.from ? -1 : 1);

/** An erased key is null in every part. */
const hasKey = ({ key }: MemberRecord) => key !== null && key.some((part) => part !== null);

/** The planner would weigh each member in turn. Citus must see them, to choose shards. */
const anyMember = ({ sharded }: Layout) => `ANY (${sharded ? '$1' : hiddenArray(1, 'uuid')}::uuid[])`;

export const LOG_FIELDS = `${memberText('l.member')}, l.batch, l.time, l.chain, l.said`;

function readWhole(sql: Sql, layout: Layout, records: MemberRecord[]): Promise<[LogRow[], TextRow[]]> {
  const v = layout.row('v');
  const members = records.map(({ member }) => member);
  const values = [binaryArray('uuid', members)];
  return Promise.all([
    sql.query<LogRow>(`SELECT ${LOG_FIELDS} FROM ${layout.stores.log} l WHERE l.member = ${anyMember(layout)}`, values),
    sql.query(`SELECT ${v.all.join(', ')} FROM ${layout.table} v WHERE ${v.member} = ${anyMember(layout)}`, values),
  ]);
}

function readRecent(sql: Sql, layout: Layout, records: MemberRecord[]): Promise<[LogRow[], TextRow[]]> {
  const v = layout.row('v');
  const members = plainArray(records.map(({ member }) => member));
  const probes = (type: string) => `unnest(${hiddenArray(1, 'uuid')}, ${hiddenArray(2, type)}) p (member, since)`;
  return Promise.all([
    sql.query<LogRow>(
      `SELECT ${LOG_FIELDS} FROM ${probes('timestamptz')}
       JOIN ${layout.stores.log} l ON l.member = p.member AND l.time > p.since`,
      [members, plainArray(records.map(({ checkpoint }) => checkpoint!.time))],
    ),
    sql.query(
      `SELECT ${v.all.join(', ')} FROM ${probes(layout.boundType)}
       JOIN ${layout.table} v ON ${v.member} = p.member AND ${v.from} >= p.since`,
      [members, plainArray(records.map(({ checkpoint }) => checkpoint!.folded.spans[0]!.from))],
    ),
  ]);
}

export function takeState(record: MemberRecord, row: MemberRow, widths: Widths, earliestRow?: Instant): void {
  const [, inferred, sealedAt, sealedBatch, seal, checkpointText, erased] = row;
  record.inferred = inferred === 't';
  record.erased = JSON.parse(erased ?? 'null') as Erased | null;
  const checkpoint = checkpointText && earliestRow ? readCheckpoint(checkpointText, widths) : null;
  if (checkpoint && checkpoint.time < earliestRow!) {
    record.checkpoint = checkpoint;
    record.entries.push(...checkpoint.listings);
    return;
  }
  record.hasIdleCheckpoint = checkpointText !== null;
  if (seal === null) return;
  const { values, deleted, previous, spans, seenFrom, carried } = readFoldState(seal, widths);
  const folded = { values, deleted, previous, spans };
  record.seal = { time: fromPostgresTime(sealedAt!), batch: Number(sealedBatch), folded, seenFrom, carried };
}

export function takeEntry(record: MemberRecord, [, batch, time, chain, text]: LogRow, { attributes }: Widths): void {
  const entry = text === null ? null : readEntryText(text, attributes);
  if (entry?.key && !hasKey(record)) record.key = entry.key;
  record.entries.push({
    batch: Number(batch),
    time: fromSharedTime(time),
    chain: chain === null ? null : Number(chain),
    rows: entry?.rows ?? null,
  });
}
