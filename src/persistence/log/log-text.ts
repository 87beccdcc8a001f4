// How the stores spell rows and seals. It is JSON, and part of the stored format.
import type { Carried, Checkpoint, Correction, Entry, FoldState, Seal } from '../../model/log.js';
import type { Row } from '../../model/rows.js';
import type { BusinessKey, Value } from '../../model/value.js';
import type { Span } from '../../model/version.js';
import { ByteWriter } from '../sql/byte-writer.js';

/**
 * What a row has of: its own time, its sequence, its marks as a deletion, as partial and as a read, its further source,
 * its part as a correction, and the seal that it was made of.
 */
interface Tail {
  t?: string;
  s?: string;
  d?: 1;
  p?: 1;
  r?: 1;
  f?: string;
  c?: [until: string | null, exists: boolean | null];
  u?: [time: string, batch: number, through: number];
}

/** Stands for a field that keeps its last value. */
const KEPT = 0;

/** Its values without the last nulls (if it is partial, the last kept ones), so that an attribute added at the end changes no stored text. */
type StoredRow = readonly (Value | typeof KEPT | Tail)[];

const [OPEN, CLOSE, COMMA] = [0x5b, 0x5d, 0x2c];

function writeRow(out: ByteWriter, row: Row): void {
  const { time, sequence, deleted, values, partial, read, source, correction, unsealed } = row;
  const unsaid = partial ? undefined : null;
  let length = values.length;
  while (length > 0 && values[length - 1] === unsaid) length--;
  writeValues(out, values, length);
  if (time !== null || sequence !== null || deleted || partial || read || source !== undefined) {
    if (length > 0) out.byte(COMMA);
    const tail: Tail = { t: time ?? undefined, s: sequence ?? undefined, d: deleted ? 1 : undefined };
    if (partial) tail.p = 1;
    if (read) tail.r = 1;
    if (source !== undefined) tail.f = source;
    if (correction) tail.c = [correction.until, correction.exists];
    if (unsealed) tail.u = [unsealed.time, unsealed.batch, unsealed.through];
    out.text(JSON.stringify(tail));
  }
  out.byte(CLOSE);
}

/** It leaves the list open. */
function writeValues(out: ByteWriter, values: Row['values'], length: number): void {
  out.byte(OPEN);
  for (let i = 0; i < length; i++) {
    if (i > 0) out.byte(COMMA);
    const value = values[i];
    if (value === undefined) out.text(String(KEPT));
    else out.jsonValue(value);
  }
}

function restoreRow(stored: StoredRow, attributes: number): Row {
  const last = stored.at(-1);
  const tail = typeof last === 'object' && last !== null ? last : undefined;
  const length = stored.length - (tail ? 1 : 0);
  const values: (Value | undefined)[] = [];
  for (let i = 0; i < attributes && !tail?.d; i++) {
    const value = i < length ? stored[i] : tail?.p ? KEPT : null;
    values.push(value === KEPT ? undefined : (value as Value));
  }
  const row: Row = { time: tail?.t ?? null, sequence: tail?.s ?? null, deleted: tail?.d === 1, values };
  if (tail?.p) row.partial = true;
  if (tail?.r) row.read = true;
  if (tail?.f !== undefined) row.source = tail.f;
  if (tail?.c) row.correction = { until: tail.c[0], exists: tail.c[1] };
  if (tail?.u) row.unsealed = { time: tail.u[0], batch: tail.u[1], through: tail.u[2] };
  return row;
}

/** What a batch said of a member: `[key, row, ...]`. Equal listings have equal texts. */
export function writeEntryText(out: ByteWriter, key: BusinessKey | null, rows: readonly Row[]): void {
  out.byte(OPEN);
  writeValues(out, key ?? [], key?.length ?? 0);
  out.byte(CLOSE);
  for (const row of rows) {
    out.byte(COMMA);
    writeRow(out, row);
  }
  out.byte(CLOSE);
}

function entryText(rows: readonly Row[]): string {
  const out = new ByteWriter();
  writeEntryText(out, null, rows);
  return out.take().toString();
}

export function readEntryText(text: string, attributes: number): { key: BusinessKey | null; rows: Row[] } {
  const said = JSON.parse(text) as [BusinessKey, ...StoredRow[]];
  const rows: Row[] = [];
  for (let i = 1; i < said.length; i++) rows.push(restoreRow(said[i]!, attributes));
  return { key: said[0].length > 0 ? said[0] : null, rows };
}

type StoredSpan = [from: string, to: string | null, deleted: 0 | 1, ...values: Value[]];
type StoredFoldState = [
  values: FoldState['values'],
  deleted: boolean,
  previous: FoldState['previous'],
  spans: StoredSpan[],
];

function storeFoldState({ values, deleted, previous, spans }: FoldState): StoredFoldState {
  return [values, deleted, previous, spans.map((span) => [span.from, span.to, span.deleted ? 1 : 0, ...span.values])];
}

/** How many values a row and a version have. */
export interface Widths {
  attributes: number;
  columns: number;
}

function padded(values: readonly Value[], length: number): readonly Value[] {
  return values.length === length ? values : Array.from({ length }, (_, i) => values[i] ?? null);
}

function restoreFoldState(
  [values, deleted, previous, spans]: StoredFoldState,
  { attributes, columns }: Widths,
): FoldState {
  const span = ([from, to, mark, ...held]: StoredSpan): Span => ({
    from,
    to,
    deleted: mark === 1,
    inferred: false,
    values: padded(held, columns),
  });
  return { values: values && padded(values, attributes), deleted, previous, spans: spans.map(span) };
}

type StoredCarried = Omit<Carried, 'corrections'> & {
  corrections: (Omit<Correction, 'values'> & { values: StoredRow })[];
};

/** A seal's text ends in its `seenFrom` and in what it carries, as far as it has those. */
export function foldStateText(folded: FoldState, seenFrom?: string, carried?: Carried): string {
  const stored: unknown[] = storeFoldState(folded);
  if (seenFrom !== undefined || carried) stored.push(seenFrom ?? null);
  if (carried) {
    const corrections = carried.corrections.map((each) => ({
      ...each,
      values: each.values.map((value) => (value === undefined ? KEPT : value)),
    }));
    stored.push({ ...carried, corrections } satisfies StoredCarried);
  }
  return JSON.stringify(stored);
}

export function readFoldState(text: string, widths: Widths): FoldState & Pick<Seal, 'seenFrom' | 'carried'> {
  const [values, deleted, previous, spans, seenFrom, carried] = JSON.parse(text) as [
    ...StoredFoldState,
    seenFrom?: string | null,
    carried?: StoredCarried,
  ];
  const rest = { seenFrom: seenFrom ?? undefined, carried: carried && restoreCarried(carried, widths) };
  return Object.assign(restoreFoldState([values, deleted, previous, spans], widths), rest);
}

function restoreCarried({ values, deleted, waiting, corrections }: StoredCarried, { attributes }: Widths): Carried {
  return {
    values: values && padded(values, attributes),
    deleted,
    waiting: waiting && padded(waiting, attributes),
    corrections: corrections.map((each) => ({
      ...each,
      values: restoreRow([...each.values, { p: 1 }], attributes).values,
    })),
  };
}

type StoredCheckpoint = Omit<Checkpoint, 'folded' | 'listings'> & {
  carry: StoredFoldState;
  listings: (Omit<Entry, 'rows'> & { said: string | null })[];
};

export function checkpointText({ time, batch, folded, sightedAt, listings: entries }: Checkpoint): string {
  const listings = entries.map(({ rows, ...entry }) => ({ ...entry, said: rows && entryText(rows) }));
  return JSON.stringify({ time, batch, carry: storeFoldState(folded), sightedAt, listings } satisfies StoredCheckpoint);
}

export function readCheckpoint(text: string, widths: Widths): Checkpoint {
  const { carry, ...stored } = JSON.parse(text) as StoredCheckpoint;
  const listings = stored.listings.map(({ said, ...entry }) => ({
    ...entry,
    rows: said === null ? null : readEntryText(said, widths.attributes).rows,
  }));
  return { ...stored, folded: restoreFoldState(carry, widths), listings };
}
