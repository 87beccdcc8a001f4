import { type Dimension, MEMBER_COLUMN, valueColumns } from '../../model/definition.js';
import type { Past } from '../../model/known.js';
import { UNKNOWN_MEMBER } from '../../model/member-id.js';
import type { Value } from '../../model/value.js';
import type { MemberVersion } from '../../model/version.js';
import { type Bound, fromSharedTime } from '../../time/time.js';
import { storedValueReader } from '../../values/stored-value.js';
import type { TextRow } from '../database.js';
import { identifier, literal, memberText } from '../sql/sql-text.js';
import { boundType, keyType, type TableColumn, tableColumns } from './table-columns.js';

/** The stores of format 1. They have a column `member`, on which they are sharded with their table. */
export const MEMBER_STORES = ['log', 'members', 'marks', 'changes', 'restatements'] as const;
const STORES = [...MEMBER_STORES, 'feed', 'links', 'routes'] as const;

/** SQL for one row of a dimension table, with the house style taken out: ends are exclusive and flags are boolean. */
export interface VersionSql {
  member: string;
  surrogateKey: string;
  key: string[];
  /** In the order of `valueColumns`. */
  values: string[];
  from: string;
  /** Null where it is open. */
  to: string;
  number: string;
  deleted: string;
  inferred: string;
  durableKey: string;
  /** Neither retired nor the unknown member. */
  standing: string;
  /** Not the unknown member. */
  known: string;
  /** Whether it covers a bound. */
  covers: (bound: string) => string;
  /** Whether it is what `current` means: open-ended or, under `allowFuture`, covering the present. */
  present: string;
  /** The select list that `Layout.readVersion` reads. */
  all: string[];
}

/** How many fields of `VersionSql.all` come before the business key. */
export const FIXED_FIELDS = 11;

/** What the service knows of every version, and the table need not have a column for. */
export type Mark = 'number' | 'deleted' | 'inferred';

/** Where a dimension's data is, and how its table spells a version. Every name here is quoted already. */
export class Layout {
  /** What to read versions from. */
  readonly table: string;
  /** The table itself, even where the layout is of a past state. */
  readonly storedTable: string;
  /** The state that it reads, unless that is the latest. */
  readonly past: Past | null = null;
  /** SQL for the number of that state's last edit. */
  readonly knownEdit: string | null = null;
  readonly currentView: string;
  readonly stores: Record<(typeof STORES)[number], string>;
  readonly columns: TableColumn[];
  readonly keyType: string;
  readonly boundType: string;
  /** Whether the table leaves out a column that the service needs, so that the `marks` store has to hold it. */
  readonly usesMarks: boolean;
  readonly sharded: boolean;
  /** A bound as PostgreSQL prints it, in canonical form. */
  readonly readBound: (text: string) => Bound;
  private readonly keyReaders: ((text: string) => Value)[];
  private readonly valueReaders: ((text: string) => Value)[];

  constructor(readonly dimension: Dimension) {
    const { definition } = dimension;
    const { columns } = definition;
    this.table = this.storedTable = this.inSchema(definition.table.name);
    this.currentView = this.inSchema(`${definition.table.name}_current`);
    this.stores = Object.fromEntries(
      STORES.map((store) => [store, `dimkeeper.d${dimension.id}_${store}`]),
    ) as Layout['stores'];
    this.columns = tableColumns(dimension);
    this.keyType = keyType(definition);
    this.boundType = boundType(definition);
    this.usesMarks = columns.version === null || columns.deleted === null || columns.inferred === null;
    this.sharded = definition.table.distribution === 'sharded';
    this.readBound = definition.history.grain === 'date' ? (day) => day : fromSharedTime;
    this.keyReaders = definition.businessKey.map(storedValueReader);
    this.valueReaders = valueColumns(definition).map(({ attribute }) => storedValueReader(attribute));
  }

  /** A name in the schema of the dimension table. */
  inSchema(name: string): string {
    return `${identifier(this.dimension.definition.table.schema)}.${identifier(name)}`;
  }

  /** The present as a bound. */
  get now(): string {
    const { grain, timeZone } = this.dimension.definition.history;
    return grain === 'date' ? `(now() AT TIME ZONE ${literal(timeZone)})::date` : 'now()';
  }

  /** The same layout for a prepared statement, which is given `knownEdit` as this parameter. */
  withEditAs(_parameter: string): Layout {
    return this;
  }

  /** As `table`, for a query that keeps to this one member. */
  rowsOf(_member: string): string {
    return this.table;
  }

  protected markSql(alias: string, mark: Mark): string {
    const surrogateKey = identifier(this.dimension.definition.columns.surrogateKey);
    return `coalesce((SELECT mark.${mark} FROM ${this.stores.marks} mark
      WHERE mark.member = ${alias}.${identifier(MEMBER_COLUMN)} AND mark.surrogate_key = ${alias}.${surrogateKey}), ${mark === 'number' ? 1 : false})`;
  }

  /** SQL for the row that has this alias. */
  row(alias: string): VersionSql {
    const { definition } = this.dimension;
    const { columns, history } = definition;
    const column = (name: string) => `${alias}.${identifier(name)}`;
    const optional = (name: string | null) => (name === null ? 'NULL' : column(name));
    const member = column(MEMBER_COLUMN);
    const surrogateKey = column(columns.surrogateKey);
    const flag = (role: 'deleted' | 'inferred') => {
      const name = columns[role];
      return name === null ? this.markSql(alias, role) : `(${column(name)} = ${literal(String(history.flags[0]))})`;
    };

    const from = column(columns.validFrom);
    let to = column(columns.validTo);
    if (history.openEnd !== null) to = `nullif(${to}, ${literal(history.openEnd)})`;
    if (history.ends === 'inclusive') to = `(${to} + ${history.grain === 'date' ? '1' : "interval '1 microsecond'"})`;
    const covers = (bound: string) => `(${from} <= ${bound} AND coalesce(${to} > ${bound}, true))`;

    const parts = {
      member,
      surrogateKey,
      key: definition.businessKey.map(({ name }) => column(name)),
      values: valueColumns(definition).map(({ name }) => column(name)),
      from,
      to,
      number: columns.version === null ? this.markSql(alias, 'number') : column(columns.version),
      deleted: flag('deleted'),
      inferred: flag('inferred'),
      durableKey: optional(columns.durableKey),
    };
    return {
      ...parts,
      standing: `coalesce(${to} > ${from}, true)`,
      known: `${member} <> '${UNKNOWN_MEMBER}'`,
      covers,
      present: history.allowFuture ? covers(this.now) : `${to} IS NULL`,
      all: [
        memberText(member),
        surrogateKey,
        from,
        to,
        parts.number,
        parts.deleted,
        parts.inferred,
        parts.durableKey,
        optional(columns.previousKey),
        optional(columns.nextKey),
        optional(columns.survivorKey),
        ...parts.key,
        ...parts.values,
      ],
    };
  }

  /** Reads what `VersionSql.all` selected, from this place in the row on. */
  readVersion(row: TextRow, at = 0): MemberVersion {
    const member = row[at] ?? '';
    const from = this.readBound(row[at + 2] ?? '');
    const end = row[at + 3] ?? null;
    const to = end === null ? null : this.readBound(end);
    const empty = to !== null && to <= from;
    return {
      member,
      key: readValues(this.keyReaders, row, at + FIXED_FIELDS),
      surrogateKey: row[at + 1] ?? '',
      from,
      to,
      number: empty ? null : Number(row[at + 4]),
      deleted: row[at + 5] === 't',
      inferred: row[at + 6] === 't',
      retired: empty && member !== UNKNOWN_MEMBER,
      durableKey: row[at + 7] ?? null,
      previousKey: row[at + 8] ?? null,
      nextKey: row[at + 9] ?? null,
      survivorKey: row[at + 10] ?? null,
      values: readValues(this.valueReaders, row, at + FIXED_FIELDS + this.keyReaders.length),
    };
  }
}

function readValues(readers: ((text: string) => Value)[], row: TextRow, at: number): Value[] {
  return readers.map((read, i) => {
    const text = row[at + i] ?? null;
    return text === null ? null : read(text);
  });
}
