import { setImmediate as breathe } from 'node:timers/promises';
import { ByteWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import { DimkeeperError } from '../../model/errors.js';
import { cellText, quoted, type Cell } from '../../values/cells.js';
import { Spill } from '../spill.js';
import { type ParquetType, parquetType } from './parquet-types.js';
import type { OutputRow } from './table-writer.js';

type RowGroup = ParquetWriter['row_groups'][number];

export interface ParquetColumn {
  name: string;
  type: ParquetType;
}

/** A row group is held in memory, and ends at whichever of these it reaches first. */
const GROUP = { rows: 32_000, cells: 1_000_000, characters: 16_000_000 };

/** Hands on each piece that the library has finished. */
class SpillingBytes extends ByteWriter {
  constructor(private readonly output: Spill) {
    super();
  }

  flush(): void {
    this.output.append(this.getBytes().slice());
    this.index = 0;
  }

  override finish(): void {
    this.flush();
  }
}

/** Writes rows as a Parquet file, whose footer also gets the `notes`. */
export class ParquetTable {
  private readonly writer: ParquetWriter;
  private readonly groups: RowGroup[] = [];
  private values: ReturnType<ParquetType['encode']>[][];
  private rows = 0;
  private characters = 0;
  private written = 0;

  constructor(
    private readonly columns: readonly ParquetColumn[],
    output: Spill,
    notes: Record<string, string> = {},
  ) {
    checkNames(columns);
    this.values = columns.map(() => []);
    this.writer = new ParquetWriter({
      writer: new SpillingBytes(output),
      // The library would spell JSON anew, and lose digits. So it takes it as text, until the footer.
      schema: schemaOf(
        columns.map((column) => (isJson(column) ? { ...column, type: parquetType({ type: 'text' }) } : column)),
      ),
      kvMetadata: Object.entries(notes).map(([key, value]) => ({ key, value })),
    });
  }

  async write(rows: readonly OutputRow[]): Promise<void> {
    const mostRows = Math.min(GROUP.rows, GROUP.cells / this.columns.length);
    for (const row of rows) {
      for (let i = 0; i < this.columns.length; i++) this.values[i]!.push(this.encode(this.columns[i]!, row[i]));
      if (++this.rows >= mostRows || this.characters >= GROUP.characters) await this.endGroup();
    }
  }

  async end(): Promise<void> {
    if (this.rows > 0) await this.endGroup();
    Object.assign(this.writer, {
      schema: schemaOf(this.columns),
      row_groups: this.groups,
      num_rows: BigInt(this.written),
    });
    await this.writer.finish();
  }

  private encode({ name, type }: ParquetColumn, cell: Cell | undefined) {
    if (cell == null) return undefined;
    const text = cellText(cell);
    this.characters += text.length;
    const value = type.encode(text);
    if (value !== undefined) return value;
    throw new DimkeeperError('not_acceptable', {
      detail: `Row ${this.written + this.rows + 1} has ${quoted(text)} in ${quoted(name)}, which its Parquet type cannot hold.`,
      hint: 'Correct the value, or ask for CSV or NDJSON.',
    });
  }

  /** The library would write a whole group in one go. Given a column at a time, it lets lookups in between. */
  private async endGroup(): Promise<void> {
    const group = { columns: [] as RowGroup['columns'], num_rows: BigInt(this.rows), total_byte_size: 0n };
    for (const [i, column] of this.columns.entries()) {
      const source = { name: column.name, data: this.values[i]!, statistics: !isJson(column), offsetIndex: false };
      await this.writer.write({ columnData: [source], rowGroupSize: this.rows });
      const part = this.writer.row_groups.pop()!;
      group.columns.push(...part.columns);
      group.total_byte_size += part.total_byte_size;
      await breathe();
    }
    this.groups.push(group);
    this.written += this.rows;
    this.values = this.columns.map(() => []);
    this.rows = this.characters = 0;
  }
}

const isJson = ({ type }: ParquetColumn) => type.element.converted_type === 'JSON';

function schemaOf(columns: readonly ParquetColumn[]): SchemaElement[] {
  const elements = columns.map(({ name, type }): SchemaElement => ({
    ...type.element,
    name,
    repetition_type: 'OPTIONAL',
  }));
  return [{ name: 'root', num_children: columns.length }, ...elements];
}

function checkNames(columns: readonly ParquetColumn[]): void {
  const names = columns.map(({ name }) => name);
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (names.length > 0 && repeated === undefined) return;
  throw new DimkeeperError('not_acceptable', {
    detail: `A Parquet file cannot have ${repeated === undefined ? 'no columns' : `two columns named ${quoted(repeated)}`}.`,
    hint: 'Give each field a name of its own, or ask for CSV.',
  });
}
