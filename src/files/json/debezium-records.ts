import type { Cell } from '../../values/cells.js';
import { epochTime, TIME_UNITS } from '../../values/epoch-time.js';
import { isJsonObject, toCell, type Json, type JsonObject } from '../../values/json.js';
import { UNAVAILABLE, type SourceRecord } from '../records.js';
import { malformedBody } from '../refusals.js';
import { isPlaceholder } from './debezium-placeholders.js';
import { positionOf } from './debezium-positions.js';
import { eventCell, integerOf } from './debezium-values.js';
import { JsonRecords, placeOf } from './json-records.js';
import { plainValue } from './mongo-documents.js';

const ROW_OPERATIONS: (Json | undefined)[] = ['c', 'u', 'r', 'd'];

/** JSON rows that are Debezium's change events. */
export class DebeziumRecords extends JsonRecords {
  lacksSchema = false;

  protected override fill(record: SourceRecord, sent: Json): boolean {
    const wrapped = isJsonObject(sent) && 'payload' in sent && !('op' in sent);
    const event = wrapped ? sent.payload : sent;
    // A tombstone follows each deletion, and a logical message (`m`) is no row.
    if (event === null || (isJsonObject(event) && event.op === 'm')) return false;
    if (isJsonObject(event) && event.op === 't') {
      throw malformedBody(
        `${placeOf(record)} is a truncate event, which does not say whom it deletes.`,
        'Leave it out, and send a snapshot of no rows with its time as asOf and maxDeleteRatio=1.',
      );
    }
    const side = isJsonObject(event) && event.op === 'd' ? 'before' : 'after';
    const row = isJsonObject(event) && ROW_OPERATIONS.includes(event.op) ? this.image(record, event[side]) : undefined;
    if (!isJsonObject(event) || !row) {
      record.fault = `The row is not a change event with \`op\` and \`${side}\`. Send events as they are on the topic, not flattened. For MongoDB, set capture.mode to change_streams_update_full_with_pre_image.`;
      return true;
    }
    const schemas = fieldSchemas(wrapped ? sent.schema : undefined);
    this.lacksSchema ||= schemas.size === 0 && typeof event[side] !== 'string';
    this.setAll(record, row, schemas.get(side));
    const source = isJsonObject(event.source) ? event.source : {};
    record.event = {
      time: timeOf(source),
      sequence: positionOf(source),
      deleted: side === 'before',
      read: event.op === 'r',
      hasStandIns: 'lsn' in source,
    };
    const before = event.op === 'u' && this.image(record, event.before);
    if (before) {
      record.event.before = { row: record.row, line: record.line, cells: [] };
      // A field that only `before` has is no field of the file.
      const shared = Object.entries(before).filter(([name]) => Object.hasOwn(row, name));
      this.setAll(record.event.before, Object.fromEntries(shared), schemas.get('before') ?? schemas.get(side));
    }
    return true;
  }

  /** MongoDB's connector sends a document as text. */
  private image(record: SourceRecord, sent: Json | undefined): JsonObject | undefined {
    const isDocument = typeof sent === 'string' && sent.startsWith('{');
    const image = isDocument ? plainValue(this.parse({ text: sent, line: record.line }, record)) : sent;
    return isJsonObject(image) ? image : undefined;
  }

  private setAll(record: SourceRecord, image: JsonObject, struct: Json | undefined): void {
    const schemas = fieldSchemas(struct);
    for (const [name, value] of Object.entries(image)) {
      this.set(record, name, isPlaceholder(value) ? UNAVAILABLE : eventCell(value, schemas.get(name)));
    }
  }
}

function fieldSchemas(struct: Json | undefined): Map<Json | undefined, JsonObject> {
  const fields = isJsonObject(struct) && Array.isArray(struct.fields) ? struct.fields : [];
  return new Map(fields.filter(isJsonObject).map((field) => [field.field, field]));
}

function timeOf(source: JsonObject): Cell {
  const [micros, millis] = [source.ts_us, source.ts_ms].map((value) => integerOf(toCell(value)));
  const ticks = micros ?? millis;
  const decimals = micros === undefined ? TIME_UNITS.millis : TIME_UNITS.micros;
  return ticks === undefined ? null : epochTime(ticks, decimals, 'Z');
}
