import { cellText, type Cell } from '../../values/cells.js';
import { MEDIA_TYPES } from '../media-types.js';
import { Spill } from '../spill.js';

/** Undefined is a field that the row omits. */
export type OutputRow = readonly (Cell | undefined)[];

/** An answer that is complete before its first byte is sent, so a slow reader holds nothing in the database. */
export interface OutputFile {
  mediaType: string;
  content: Spill;
}

export interface TableWriter {
  write(rows: readonly OutputRow[]): void;
  end(): void;
}

/** A `TableWriter`, or a writer that lets others run between its steps. */
export interface PausingWriter {
  write(rows: readonly OutputRow[]): Promise<void> | void;
  end(): Promise<void> | void;
}

export const ROW_FORMATS = [MEDIA_TYPES.json, MEDIA_TYPES.ndjson, MEDIA_TYPES.csv] as const;
export type RowFormat = (typeof ROW_FORMATS)[number];
export type RowsOrParquet = RowFormat | typeof MEDIA_TYPES.parquet;

/** Fills a file, or frees it if `fill` fails. */
export async function writeOutput(mediaType: string, fill: (content: Spill) => Promise<void>): Promise<OutputFile> {
  const content = new Spill();
  try {
    await fill(content);
    return { mediaType, content };
  } catch (error) {
    content.close();
    throw error;
  }
}

export function tableWriter(format: RowFormat, names: readonly string[], output: Spill): TableWriter {
  return format === MEDIA_TYPES.csv ? new CsvWriter(names, output) : new JsonWriter(format, names, output);
}

const NEEDS_QUOTES = /[",\r\n]/;

export function csvField(cell: Cell | undefined): string {
  if (cell == null) return '';
  const text = typeof cell === 'string' ? cell : cellText(cell);
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** As `COPY` has it: null is nothing, and empty text is `""`. */
export const exactCsvField = (cell: Cell | undefined): string => (cell === '' ? '""' : csvField(cell));

export class CsvWriter implements TableWriter {
  constructor(
    names: readonly string[],
    private readonly output: Spill,
    private readonly field = csvField,
  ) {
    if (names.length > 0) this.write([names]);
  }

  write(rows: readonly OutputRow[]): void {
    let text = '';
    for (const row of rows) {
      text += this.field(row[0]);
      for (let i = 1; i < row.length; i++) text += `,${this.field(row[i])}`;
      text += '\n';
    }
    this.output.append(text);
  }

  end(): void {}
}

function jsonValue(cell: Cell): string {
  if (typeof cell !== 'object' || cell === null) return JSON.stringify(cell);
  if (cell.kind === 'json') return cell.text.replace(/[\r\n]/g, ' ');
  return cell.kind === 'number' ? cell.text : JSON.stringify(cell.text);
}

class JsonWriter implements TableWriter {
  private readonly labels: string[];
  private readonly isArray: boolean;
  private started = false;

  constructor(
    format: RowFormat,
    names: readonly string[],
    private readonly output: Spill,
  ) {
    this.labels = names.map((name) => `${JSON.stringify(name)}:`);
    this.isArray = format === MEDIA_TYPES.json;
  }

  write(rows: readonly OutputRow[]): void {
    let text = '';
    for (const row of rows) {
      let fields = '';
      for (let i = 0; i < row.length; i++) {
        const cell = row[i];
        if (cell !== undefined) fields += `${fields && ','}${this.labels[i]}${jsonValue(cell)}`;
      }
      text += this.isArray ? `${this.started ? ',' : '['}\n{${fields}}` : `{${fields}}\n`;
      this.started = true;
    }
    this.output.append(text);
  }

  end(): void {
    if (this.isArray) this.output.append(this.started ? '\n]\n' : '[]\n');
  }
}
