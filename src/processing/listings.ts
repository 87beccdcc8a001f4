// Keeps a chain's entries right as snapshots come and go. An entry is stored only where the listing changes.
import { BASE, type Entry, type LogEdit, type MemberRecord, type Snapshot } from '../model/log.js';
import type { Row } from '../model/rows.js';
import { sameValues } from '../model/value.js';
import type { Neighbours } from './snapshots.js';

type Listing = Entry['rows'];

export function sameRow(a: Row, b: Row): boolean {
  const sameCorrection = a.correction?.until === b.correction?.until && a.correction?.exists === b.correction?.exists;
  return a.deleted === b.deleted && sameCorrection && sameValues(a.values, b.values);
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

const isBase = ({ batch }: Entry) => batch === BASE.batch;
const ownsBase = ({ snapshot, before }: Neighbours) => snapshot.chain === BASE.chain && !before;

/** The entry in which a snapshot lists a member. */
export function listingOf(neighbours: Neighbours, rows: Listing): Entry {
  return ownsBase(neighbours)
    ? { batch: BASE.batch, time: BASE.time, chain: BASE.chain, rows }
    : entryOf(neighbours.snapshot, rows);
}

/** The last of a member's entries in the snapshot's chain before it. */
export function entryBefore(entries: readonly Entry[], snapshot: Snapshot): Entry | undefined {
  const place = entryOf(snapshot, null);
  let earlier: Entry | undefined;
  for (const other of entries) {
    if (other.chain === place.chain && isBefore(other, place) && (!earlier || isBefore(earlier, other)))
      earlier = other;
  }
  return earlier;
}

/** Gives `snapshot` this listing of the member, and leaves what every other snapshot says of it as it is. */
export function listIn({ entries }: MemberRecord, neighbours: Neighbours, rows: Listing): LogEdit {
  const { snapshot, after } = neighbours;
  const earlier = entryBefore(entries, snapshot);
  const inherited = earlier?.rows ?? null;
  if (sameListing(inherited, rows)) return { add: [], drop: [] };
  const add = ownsBase(neighbours) && rows === null ? [] : [listingOf(neighbours, rows)];
  const drop = ownsBase(neighbours) && earlier ? [earlier] : [];
  const next = after && entries.find(({ batch }) => batch === after.id);
  if (after && !next) add.push(entryOf(after, inherited));
  if (next && sameListing(next.rows, rows)) drop.push(next);
  return { add, drop };
}

/** Takes a batch's entry out. The next snapshot of its chain inherits it, unless that has one of its own. */
export function withdraw({ entries }: MemberRecord, batch: number, neighbours: Neighbours | undefined): LogEdit {
  const entry = entries.find((each) => each.batch === batch || (isBase(each) && neighbours && ownsBase(neighbours)));
  if (!entry) return { add: [], drop: [] };
  const after = neighbours?.after;
  const inherits = after && !entries.some((each) => each.batch === after.id);
  return { add: inherits ? [entryOf(after, entry.rows)] : [], drop: [entry] };
}

export function edited(record: MemberRecord, { add, drop }: LogEdit): MemberRecord {
  const kept = drop.length === 0 ? record.entries : record.entries.filter((entry) => !drop.includes(entry));
  return { ...record, entries: kept.concat(add) };
}
