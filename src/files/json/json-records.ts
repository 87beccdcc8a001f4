import type { Limits } from '../../config/limits.js';
import type { Warning } from '../../model/errors.js';
import type { SpooledBody } from '../../model/rows.js';
import type { Cell } from '../../values/cells.js';
import { isJsonObject, JsonDepthError, JsonError, parseJson, toCell, type Json } from '../../values/json.js';
import { readText } from '../body-content.js';
import { MEDIA_TYPES } from '../media-types.js';
import { checkFieldLength, type Records, type SourceRecord } from '../records.js';
import { malformedBody, overLimit } from '../refusals.js';
import { jsonItems, jsonLines, type JsonText } from './json-texts.js';

/** A JSON array of objects, or one object to a line. */
export class JsonRecords implements Records {
  readonly namedByRow = true;
  readonly pointMayGroup = false;
  readonly names: string[] = [];
  private readonly positions = new Map<string, number>();
  private readThrough = false;

  constructor(
    private readonly body: SpooledBody,
    private readonly limits: Limits,
    private readonly flatten?: (row: Json) => Json,
  ) {}

  async allNames(): Promise<readonly string[]> {
    if (!this.readThrough) for await (const _ of this.chunks());
    return this.names;
  }

  async *chunks(): AsyncGenerator<SourceRecord[]> {
    const { body, limits } = this;
    const split = body.mediaType === MEDIA_TYPES.json ? jsonItems : jsonLines;
    let row = 0;
    for await (const texts of split(readText(body), limits)) {
      const records: SourceRecord[] = [];
      for (const text of texts) {
        const record: SourceRecord = { row: row + 1, line: text.line, cells: [] };
        const parsed = this.parse(text, record);
        if (!this.fill(record, this.flatten ? this.flatten(parsed) : parsed)) continue;
        records.push(text.text.length > limits.fieldLength ? checkFieldLength(record, limits) : record);
        row++;
      }
      if (records.length > 0) yield records;
    }
    this.readThrough = true;
  }

  warnings(): Warning[] {
    return [];
  }

  /** False skips the row. */
  protected fill(record: SourceRecord, row: Json): boolean {
    if (!isJsonObject(row)) record.fault = 'The row is not a JSON object. Send each row as {"field": value}.';
    else for (const name of Object.keys(row)) this.set(record, name, toCell(row[name]));
    return true;
  }

  protected set(record: SourceRecord, name: string, cell: Cell): void {
    let position = this.positions.get(name);
    if (position === undefined) {
      if (this.names.length >= this.limits.columns) throw overLimit(placeOf(record), 'columns', this.limits);
      this.positions.set(name, (position = this.names.push(name) - 1));
    }
    record.cells[position] = cell;
  }

  protected parse({ text }: JsonText, record: SourceRecord): Json {
    if (text.length > this.limits.rowLength) throw overLimit(placeOf(record), 'rowLength', this.limits);
    try {
      return parseJson(text, this.limits.jsonDepth);
    } catch (error) {
      if (error instanceof JsonDepthError) throw overLimit(placeOf(record), 'jsonDepth', this.limits);
      if (!(error instanceof JsonError)) throw error;
      const other = record.line === undefined ? '' : ' Send a JSON array as Content-Type: application/json.';
      throw malformedBody(`${placeOf(record)} is not valid JSON. ${error.message}.`, `Correct it there.${other}`);
    }
  }
}

export const placeOf = ({ row, line }: SourceRecord): string => (line === undefined ? `Row ${row}` : `Line ${line}`);
