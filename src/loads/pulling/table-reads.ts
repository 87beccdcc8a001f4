import { Limits } from '../../config/limits.js';
import { headLine } from '../../files/table-records.js';
import type { LoadParameters, PullRecord } from '../../model/batch.js';
import type { Definition, SourceTable } from '../../model/definition.js';
import { DimkeeperError, type Warning } from '../../model/errors.js';
import { showTable } from '../../model/table-place.js';
import type { OpenTable, SourceColumn } from '../../sources/open-table.js';
import { bytesOfLines, ledRows, tableLines, Tally } from '../../sources/table-lines.js';
import { type Instant, showTime } from '../../time/time.js';
import { quoted } from '../../values/cells.js';
import { timeReader } from '../../values/request-values.js';
import { withDefaults } from '../load-request.js';
import { cursorScale } from './cursor-scale.js';
import { leadingColumn, neededColumns } from './needed-columns.js';

/** One batch within what was spooled. */
export interface PulledBatch extends Pick<PullRecord, 'from' | 'to' | 'mark'> {
  start: number;
  size: number;
  /** Of a dated copy. */
  asOf?: Instant;
}

export interface PullPlan {
  definition: Definition;
  table: SourceTable;
  /** Where the definition has `table`. */
  setting: string;
  /** With the source's defaults. */
  parameters: LoadParameters;
  limits: Limits;
}

/** One visit to a table. Once its lines have been taken, `batches` says what they hold. */
export class TableRead {
  readonly batches: PulledBatch[] = [];
  /** False where dated copies are left for another visit. */
  isComplete = true;
  private size = 0;
  private readonly times = new Set<Instant>();

  constructor(private readonly plan: PullPlan) {}

  async *whole(table: OpenTable): AsyncGenerator<Buffer> {
    for await (const piece of tableLines(table, { columns: this.columnsOf(table) }, this.plan.limits))
      yield this.counted(piece);
    this.batches.push({ start: 0, size: this.size, from: null, to: null, mark: null });
  }

  async *fromMark(table: OpenTable, standing: string | undefined): AsyncGenerator<Buffer> {
    const { definition, setting, parameters, limits } = this.plan;
    const { field, lag } = this.plan.table.cursor!;
    const column = leadingColumn(table, field, `${setting}.cursor.field`);
    const scale = cursorScale(column, lag, definition, `${setting}.cursor`);
    const start = standing === undefined || parameters.mode === 'snapshot' ? null : scale.start(standing);
    const columns = this.columnsOf(table);
    const selection = {
      columns,
      where: start ? { column, atLeast: start.printed } : undefined,
      // Only these rules care for the order of rows.
      orderBy: withDefaults(parameters).onDuplicate === 'reject' ? undefined : column,
    };
    const tally = new Tally(table.place, limits);
    let mark: string | null = null;
    yield this.counted(headLine({ columns, warnings: [] }));
    for await (const { leads, lines } of ledRows(table, column, selection, limits)) {
      for (const lead of leads) {
        const own = lead === null ? null : scale.markOf(lead);
        if (own !== null && (mark === null || own > mark)) mark = own;
      }
      yield this.counted(tally.add(bytesOfLines(lines)));
    }
    this.batches.push({ start: 0, size: this.size, from: start?.shown ?? null, to: mark && scale.show(mark), mark });
  }

  /** All copies come from one statement, so that a table without an index is scanned once. */
  async *copies(table: OpenTable, done: readonly string[]): AsyncGenerator<Buffer> {
    const { setting, limits } = this.plan;
    const column = leadingColumn(table, this.plan.table.snapshotsBy!, `${setting}.snapshotsBy`);
    const columns = this.columnsOf(table);
    const selection = { columns, where: { column, noneOf: done }, orderBy: column };
    let undated = 0;
    let copy: PulledBatch | undefined;
    let tally = new Tally(table.place, limits);
    for await (const { leads, lines } of ledRows(table, column, selection, limits)) {
      for (let from = 0, to = 0; from < leads.length; from = to) {
        const value = leads[from] ?? null;
        while (to < leads.length && leads[to] === value) to++;
        if (value === null) {
          undated += to - from;
          continue;
        }
        if (value !== copy?.mark) {
          // The scratch file holds little more than one batch may.
          if (this.size > limits.bodyBytes) return void (this.isComplete = false);
          copy = this.beginCopy(column, value);
          tally = new Tally(table.place, limits);
          yield this.counted(headLine({ columns, warnings: undatedWarnings(undated, column) }));
        }
        yield this.counted(tally.add(bytesOfLines(lines.slice(from, to))));
        copy.size = this.size - copy.start;
      }
    }
  }

  private beginCopy(column: SourceColumn, value: string): PulledBatch {
    const refusal = (problem: string) =>
      new DimkeeperError('rows_rejected', {
        detail: `The column ${quoted(column.name)} of ${showTable(this.plan.table)} has ${quoted(value)}, ${problem}.`,
        hint: `Correct those rows, or name another column in ${this.plan.setting}.snapshotsBy.`,
      });
    const asOf = /infinity$/.test(value) ? null : timeReader(this.plan.definition)(value);
    if (typeof asOf !== 'string') throw refusal('which is not the date or time of a copy');
    // Each would delete the members of the other.
    if (this.times.has(asOf)) throw refusal('and another spelling of the same time');
    this.times.add(asOf);
    const shown = column.type === 'date' ? value : showTime(asOf);
    const copy = { start: this.size, size: 0, from: shown, to: shown, mark: value, asOf };
    this.batches.push(copy);
    return copy;
  }

  private columnsOf(table: OpenTable): SourceColumn[] {
    return neededColumns(table, this.plan.definition, this.plan.parameters);
  }

  private counted(piece: Buffer): Buffer {
    this.size += piece.length;
    return piece;
  }
}

function undatedWarnings(count: number, { name }: SourceColumn): Warning[] {
  const message = `Rows without a value of ${quoted(name)} belong to no copy, and were left out: ${count}.`;
  return count > 0 ? [{ code: 'undated_rows', message }] : [];
}
