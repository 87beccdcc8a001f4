// Keeps a chain's entries right as snapshots come and go. An entry is stored only where the listing changes.
import type { Entry, LogEdit, MemberRecord, Snapshot } from '../model/log.js';
import type { Row } from '../model/rows.js';
import { sameValues } from '../model/value.js';
import type { Neighbours } from './snapshots.js';

type Listing = Entry['rows'];

export function sameRow(a: Row, b: Row): boolean {
  return a.deleted === b.deleted && sameValues(a.values, b.values);
}

function sameListing(a: Listing, b: Listing): boolean {
  if (a === null || b === null) return a === b;
  const same = (row: Row, other: Row) =>
    row.time === other.time &&
    row.sequence === other.sequence &&
    row.read === other.read &&
    !row.partial === !other.partial &&
    sameRow(row, other);
  return a.length === b.length && a.every((row, i) => same(row, b[i]!));
}

const isBefore = (a: Entry, { time, batch }: Entry) => a.time < time || (a.time === time && a.batch < batch);

const entryOf = ({ id, asOf, chain }: Snapshot, rows: Listing): Entry => ({ batch: id, time: asOf, chain, rows });

/** Gives `snapshot` this listing of the member, and leaves what every other snapshot says of it as it is. */
export function listIn({ entries }: MemberRecord, { snapshot, after }: Neighbours, rows: Listing): LogEdit {
  const entry = entryOf(snapshot, rows);
  let earlier: Entry | undefined;
  for (const other of entries) {
    if (other.chain === entry.chain && isBefore(other, entry) && (!earlier || isBefore(earlier, other)))
      earlier = other;
  }
  const inherited = earlier?.rows ?? null;
  if (sameListing(inherited, rows)) return { add: [], drop: [] };
  if (!after) return { add: [entry], drop: [] };
  const next = entries.find(({ batch }) => batch === after.id);
  if (!next) return { add: [entry, entryOf(after, inherited)], drop: [] };
  return { add: [entry], drop: sameListing(next.rows, rows) ? [next] : [] };
}

/** Takes a batch's entry out. The next snapshot of its chain inherits it, unless that has one of its own. */
export function withdraw({ entries }: MemberRecord, batch: number, after: Snapshot | undefined): LogEdit {
  const entry = entries.find((each) => each.batch === batch);
  if (!entry) return { add: [], drop: [] };
  const inherits = after && !entries.some((each) => each.batch === after.id);
  return { add: inherits ? [entryOf(after, entry.rows)] : [], drop: [entry] };
}

export function edited(record: MemberRecord, { add, drop }: LogEdit): MemberRecord {
  const kept = drop.length === 0 ? record.entries : record.entries.filter((entry) => !drop.includes(entry));
  return { ...record, entries: kept.concat(add) };
}
