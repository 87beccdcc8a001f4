import type { Dimension, SystemColumns } from '../../model/definition.js';
import type { Past } from '../../model/known.js';
import { boundOf } from '../../time/time.js';
import { identifier, literal } from '../sql/sql-text.js';
import { Layout, type Mark } from './layout.js';
import { blockRowsSql, shardedRowsSql, WAS_THERE, wasSql } from './past-rows.js';
import type { TableColumn } from './table-columns.js';

const MARKS: Record<Mark, [role: keyof SystemColumns, type: string]> = {
  number: ['version', 'integer'],
  deleted: ['deleted', 'boolean'],
  inferred: ['inferred', 'boolean'],
};

/** The service knows these whether or not the table has their columns. */
const KNOWN_ALL_ALONG: TableColumn['role'][] = ['version', 'deleted', 'inferred', 'durableKey'];

/** A dimension as it was known, for reading. Its `table` is a subquery, with the columns of today. */
export class PastLayout extends Layout {
  override readonly table: string;
  private readonly today: Layout;

  constructor(
    dimension: Dimension,
    override readonly past: Past,
    override readonly knownEdit = String(past.edit),
  ) {
    super({ ...dimension, definition: { ...dimension.definition, history: past.history } });
    this.today = new Layout(dimension);
    this.table = this.sharded ? this.select(shardedRowsSql(this, knownEdit)) : this.memberByMember();
  }

  override get now(): string {
    return `${literal(boundOf(this.past.present, this.past.history))}::${this.boundType}`;
  }

  override withEditAs(parameter: string): Layout {
    return new PastLayout(this.dimension, this.past, parameter);
  }

  override rowsOf(member: string): string {
    return this.sharded ? this.table : this.select(blockRowsSql(this, this.knownEdit, member), member);
  }

  protected override markSql(alias: string, mark: Mark): string {
    return `${alias}.dk_${mark}`;
  }

  /**
   * Each member is rolled back when its first row is met. The business key and the member are that row's own, so that
   * conditions and sorts on them still use the table's indexes. The planner would take a bare equality to hold for one row.
   */
  private memberByMember(): string {
    const [head, other] = [this.today.row('head'), this.today.row('other')];
    const columns = this.columns.map(
      ({ name, role }) => `${role === 'key' || role === 'member' ? 'head' : 'rolled'}.${identifier(name)}`,
    );
    const marks = this.lackedMarks().map((mark) => `rolled.dk_${mark}`);
    return `(SELECT ${[...columns, ...marks].join(', ')}
      FROM ${this.storedTable} head, LATERAL ${this.rowsOf(head.member)} rolled
      WHERE coalesce(${head.surrogateKey} = (SELECT ${other.surrogateKey} FROM ${this.storedTable} other
        WHERE ${other.member} = ${head.member} ORDER BY ${other.from}, ${other.surrogateKey} LIMIT 1), false))`;
  }

  private lackedMarks(): Mark[] {
    return (Object.keys(MARKS) as Mark[]).filter((mark) => this.dimension.definition.columns[MARKS[mark][0]] === null);
  }

  private select(rows: string, member?: string): string {
    const t = this.today.row('t');
    const fields = [
      ...this.columns.map((column) => `${this.columnSql(column)} AS ${identifier(column.name)}`),
      ...this.lackedMarks().map(
        (mark) => `${wasSql(`dk_${mark}`, (text) => `${text}::${MARKS[mark][1]}`, t[mark])} AS dk_${mark}`,
      ),
    ];
    const select = `(SELECT ${fields.join(', ')} FROM ${rows} WHERE ${WAS_THERE}${this.past.isEmpty ? ` AND NOT ${t.known}` : ''})`;
    return this.withLinks(select, member !== undefined);
  }

  private columnSql({ name, role, sqlType }: TableColumn): string {
    const column = `t.${identifier(name)}`;
    // A value that was overwritten need not fit a limit that came later.
    const type = sqlType.replace(/\(.*/, '');
    const rolled = wasSql(name, (text) => `${text}::${type}`, column);
    const [yes, no] = this.past.history.flags.map((flag) => literal(String(flag)));
    if (this.past.addedLater.includes(name) && !KNOWN_ALL_ALONG.includes(role))
      return `CASE WHEN NOT ${this.today.row('t').known} THEN ${column} END`;
    switch (role) {
      case 'surrogateKey':
      case 'key':
      case 'member':
      case 'insertedAt':
        return column;
      // Records that are older than these columns have the mark.
      case 'version':
        return wasSql('dk_number', (text) => `${text}::integer`, rolled);
      case 'deleted':
      case 'inferred':
        return wasSql(
          `dk_${role}`,
          (text) => `(CASE WHEN ${text}::boolean THEN ${yes} ELSE ${no} END)::${type}`,
          rolled,
        );
      case 'updatedAt':
      case 'changedAt':
        return `CASE WHEN t.dk_was IS NULL THEN ${column} ELSE ${this.auditOf(role)} END`;
      default:
        return rolled;
    }
  }

  /** Records hold no audit columns, so these follow from the last write to the row that was known. */
  private auditOf(role: 'updatedAt' | 'changedAt'): string {
    const updated = `(t.dk_written ->> 'updated')::timestamptz`;
    if (role === 'updatedAt') return updated;
    const { insertedAt } = this.dimension.definition.columns;
    const inserted = insertedAt === null ? [] : `t.${identifier(insertedAt)}`;
    const first = `(SELECT b.accepted_at FROM dimkeeper.batches b JOIN dimkeeper.dimensions d ON b.id = d.founding_batch
      WHERE d.id = ${this.dimension.id})`;
    return `coalesce(${[updated, inserted, `(t.dk_written ->> 'inserted')::timestamptz`, first].flat().join(', ')})`;
  }

  /** Links that were added later are worked out from the versions of then. */
  private withLinks(select: string, isOneMember: boolean): string {
    const v = this.row('linked');
    const steps: Partial<Record<TableColumn['role'], string>> = { previousKey: 'lag', nextKey: 'lead' };
    const isAdded = ({ name, role }: TableColumn) => role in steps && this.past.addedLater.includes(name);
    if (!this.columns.some(isAdded)) return select;
    const window = `PARTITION BY ${isOneMember ? '' : `${v.member}, `}${v.standing} ORDER BY ${v.from}`;
    const fields = this.columns.map((column) =>
      isAdded(column)
        ? `CASE WHEN ${v.standing} THEN ${steps[column.role]}(${v.surrogateKey}) OVER (${window}) END AS ${identifier(column.name)}`
        : `linked.${identifier(column.name)}`,
    );
    return `(SELECT ${[...fields, ...this.lackedMarks().map((mark) => `linked.dk_${mark}`)].join(', ')} FROM ${select} linked)`;
  }
}
