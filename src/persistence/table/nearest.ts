import { hash } from 'node:crypto';
import { type Definition, valueColumns } from '../../model/definition.js';
import type { BusinessKey, Value } from '../../model/value.js';
import type { MemberId, MemberVersion, SurrogateKey } from '../../model/version.js';
import { type Bound, boundOf } from '../../time/time.js';
import { storedValueReader } from '../../values/stored-value.js';
import type { Prepared, Sql, TextRow } from '../database.js';
import { plainArray } from '../sql/sql-text.js';
import type { Layout } from './layout.js';
import { searchSql, shardedSearchSql } from './nearest-sql.js';
import { OutdatedLayout } from './pin-layout.js';

export interface Probe {
  /** Null finds nothing. */
  member: MemberId | null;
  /** Null asks for the current version. */
  bound: Bound | null;
}

/** A member's last version that starts by a time or, where there is none, its first. */
export interface NearestVersion {
  /** Where it lies, seen from that time. */
  lies: 'covers' | 'before' | 'after';
  surrogateKey: SurrogateKey;
  durableKey: SurrogateKey | null;
  deleted: boolean;
  inferred: boolean;
  /** Those that were asked for, in that order. */
  values: readonly Value[];
  /** Where it was asked for. */
  version?: MemberVersion;
}

export interface LedTo {
  member: MemberId;
  key: BusinessKey;
}

export interface Findings {
  /** The feed position of the state that was read. */
  cursor: string;
  /** By probe. Null where the member has no version. */
  found: (NearestVersion | null)[];
  /** By probe: the member that a merge led it to. */
  led: (LedTo | undefined)[];
}

/** Callers choose the columns, so only so many choices are kept, here and on each connection. */
const KEPT_SEARCHES = 32;
const FIXED_FIELDS = 6;
const NO_VALUES: readonly Value[] = [];
const NO_PROBES: readonly Probe[] = [{ member: null, bound: null }];

const searches = new WeakMap<Layout, Map<string, NearestSearch>>();
/** The names of a definition's prepared statements. Its past layouts come and go, and share its `attributes`. */
const prepared = new WeakMap<Definition['attributes'], Set<string>>();

function statementOf({ dimension: { definition } }: Layout, text: string): Prepared | string {
  const name = `nearest_${hash('sha1', text)}`;
  const names = prepared.get(definition.attributes) ?? new Set();
  if (names.size < 2 * KEPT_SEARCHES) prepared.set(definition.attributes, names.add(name));
  return names.has(name) ? { name, text } : text;
}

/** The one statement behind every lookup, for one choice of what it gives. It checks its own layout. */
export class NearestSearch {
  private readonly statement: Prepared | string;
  private readonly readers: ((text: string) => Value)[];

  /** `columns` are places in `valueColumns`. */
  static of(layout: Layout, columns: readonly number[], whole = false): NearestSearch {
    let kept = searches.get(layout);
    if (!kept) searches.set(layout, (kept = new Map<string, NearestSearch>()));
    const choice = `${columns.join()} ${whole}`;
    let search = kept.get(choice);
    if (search) return search;
    const keep = kept.size < KEPT_SEARCHES;
    search = new NearestSearch(layout, columns, whole, keep);
    if (keep) kept.set(choice, search);
    return search;
  }

  private constructor(
    private readonly layout: Layout,
    columns: readonly number[],
    private readonly whole: boolean,
    prepare: boolean,
  ) {
    const text = (layout.sharded ? shardedSearchSql : searchSql)(layout.withEditAs('$3::bigint'), columns, whole);
    this.statement = prepare ? statementOf(layout, text) : text;
    const all = valueColumns(layout.dimension.definition);
    this.readers = columns.map((column) => storedValueReader(all[column]!.attribute));
  }

  async run(sql: Sql, probes: readonly Probe[]): Promise<Findings> {
    // The cursor comes with the first row, so there must be one.
    const sent = probes.length > 0 ? probes : NO_PROBES;
    const { past } = this.layout;
    const present = past?.history.allowFuture ? boundOf(past.present, past.history) : 'NULL';
    const rows = await sql.query(this.statement, [
      plainArray(sent.map(({ member }) => member ?? 'NULL')),
      plainArray(sent.map(({ bound }) => bound ?? present)),
      ...(past ? [past.edit] : []),
    ]);
    const cursor = rows[0]?.[0];
    if (!cursor) throw new OutdatedLayout();
    return {
      cursor: past?.position ?? cursor,
      found: probes.map((_, i) => this.read(rows[i]!)),
      led: probes.map((_, i) => readLed(rows[i]!.at(-1))),
    };
  }

  private read(row: TextRow): NearestVersion | null {
    if (!row[1]) return null;
    const nearest: NearestVersion = {
      lies: row[1] as NearestVersion['lies'],
      surrogateKey: row[2]!,
      durableKey: row[3] ?? null,
      deleted: row[4] === 't',
      inferred: row[5] === 't',
      values: this.readers.length === 0 ? NO_VALUES : this.readValues(row),
    };
    if (this.whole) nearest.version = this.layout.readVersion(row, FIXED_FIELDS + this.readers.length);
    return nearest;
  }

  private readValues(row: TextRow): Value[] {
    return this.readers.map((read, i) => {
      const text = row[FIXED_FIELDS + i] ?? null;
      return text === null ? null : read(text);
    });
  }
}

function readLed(text: string | null | undefined): LedTo | undefined {
  return text ? { member: text.slice(0, 32), key: JSON.parse(text.slice(32)) as BusinessKey } : undefined;
}

export function findNearest(sql: Sql, layout: Layout, probes: readonly Probe[], columns: readonly number[]) {
  return NearestSearch.of(layout, columns).run(sql, probes);
}
