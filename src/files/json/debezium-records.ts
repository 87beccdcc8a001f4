import { epochTime, TIME_UNITS } from '../../values/epoch-time.js';
import { isJsonObject, toCell, type Json, type JsonObject } from '../../values/json.js';
import { UNAVAILABLE, type ChangeEvent, type SourceRecord } from '../records.js';
import { malformedBody } from '../refusals.js';
import { eventCell, integerOf } from './debezium-values.js';
import { JsonRecords, placeOf } from './json-records.js';

const PLACEHOLDER = '__debezium_unavailable_value';
/** As text, and as the bytes of a binary column. */
const PLACEHOLDERS: (Json | undefined)[] = [PLACEHOLDER, btoa(PLACEHOLDER)];
const ROW_OPERATIONS: (Json | undefined)[] = ['c', 'u', 'r', 'd'];

/** JSON rows that are Debezium's change events. */
export class DebeziumRecords extends JsonRecords {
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
    const row = isJsonObject(event) && ROW_OPERATIONS.includes(event.op) ? event[side] : undefined;
    if (!isJsonObject(event) || !isJsonObject(row)) {
      record.fault = `The row is not a change event with \`op\` and \`${side}\`. Send events as they are on the topic, not flattened.`;
      return true;
    }
    const schemas = fieldSchemas(wrapped ? fieldSchemas(sent.schema).get(side) : undefined);
    for (const [name, value] of Object.entries(row)) {
      this.set(record, name, isPlaceholder(value) ? UNAVAILABLE : eventCell(value, schemas.get(name)));
    }
    record.event = { ...momentOf(isJsonObject(event.source) ? event.source : {}), deleted: side === 'before' };
    return true;
  }
}

function isPlaceholder(value: Json): boolean {
  return PLACEHOLDERS.includes(Array.isArray(value) && value.length === 1 ? value[0] : value);
}

function fieldSchemas(struct: Json | undefined): Map<Json | undefined, JsonObject> {
  const fields = isJsonObject(struct) && Array.isArray(struct.fields) ? struct.fields : [];
  return new Map(fields.filter(isJsonObject).map((field) => [field.field, field]));
}

function momentOf(source: JsonObject): Omit<ChangeEvent, 'deleted'> {
  const [micros, millis] = [source.ts_us, source.ts_ms].map((value) => integerOf(toCell(value)));
  const ticks = micros ?? millis;
  const decimals = micros === undefined ? TIME_UNITS.millis : TIME_UNITS.micros;
  return { time: ticks === undefined ? null : epochTime(ticks, decimals, 'Z'), sequence: toCell(source.lsn) };
}
