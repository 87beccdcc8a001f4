// How Debezium's JSON converter encodes dates, times and decimals.
import type { ValueType } from '../../model/definition.js';
import type { Warning } from '../../model/errors.js';
import { errorCell, type Cell } from '../../values/cells.js';
import { epochDay, epochTime, TIME_UNITS } from '../../values/epoch-time.js';
import { isJsonObject, toCell, type Json, type JsonObject } from '../../values/json.js';
import { scaledNumber } from '../scaled-number.js';

const TIMESTAMPS = new Map<Json | undefined, number>([
  ['io.debezium.time.Timestamp', TIME_UNITS.millis],
  ['org.apache.kafka.connect.data.Timestamp', TIME_UNITS.millis],
  ['io.debezium.time.MicroTimestamp', TIME_UNITS.micros],
  ['io.debezium.time.NanoTimestamp', TIME_UNITS.nanos],
]);
const DATES: (Json | undefined)[] = ['io.debezium.time.Date', 'org.apache.kafka.connect.data.Date'];
const DECIMAL = 'org.apache.kafka.connect.data.Decimal';

export function integerOf(cell: Cell | undefined): bigint | undefined {
  const isInteger = typeof cell === 'object' && cell?.kind === 'number' && /^-?\d{1,40}$/.test(cell.text);
  return isInteger ? BigInt(cell.text) : undefined;
}

/** A field's value, read as its part of the event's schema says, if the event has one. */
export function eventCell(value: Json | undefined, { name, parameters }: JsonObject = {}): Cell {
  if (isVariableScaleDecimal(value)) return scaledNumber(Buffer.from(value.value, 'base64'), value.scale);
  if (name === DECIMAL && typeof value === 'string') {
    const scale = isJsonObject(parameters) ? Number(parameters.scale) : NaN;
    return Number.isInteger(scale) ? scaledNumber(Buffer.from(value, 'base64'), scale) : errorCell(value);
  }
  const cell = toCell(value);
  const count = name === undefined ? undefined : integerOf(cell);
  if (count === undefined) return cell;
  if (DATES.includes(name)) return epochDay(Number(count));
  const decimals = TIMESTAMPS.get(name);
  // These come from columns without a zone, and count as if their clock were in UTC.
  return decimals === undefined ? cell : epochTime(count, decimals, '');
}

function isVariableScaleDecimal(value: Json | undefined): value is { scale: number; value: string } {
  if (!isJsonObject(value) || !Number.isInteger(value.scale) || typeof value.value !== 'string') return false;
  return Object.keys(value).length === 2 && /^[\w+/]+=*$/.test(value.value);
}

/** In each unit these counts are the years 1973 to 2286, and in a finer one the first months of 1970. */
function unitBySize(count: bigint): number | undefined {
  const digits = String(count < 0n ? -count : count).length;
  return count === 0n ? TIME_UNITS.millis : Object.values(TIME_UNITS).find((unit) => [9, 10].includes(digits - unit));
}

const WITH_SCHEMAS = 'Send the events with their schemas (value.converter.schemas.enable=true).';
const UNIT_INFERRED = {
  code: 'time_unit_inferred',
  message: `the unit of a time was told from its size. ${WITH_SCHEMAS}`,
};

/** Reads what an event without a schema leaves open by the type of the column that it feeds. */
export function byColumnType({ type }: ValueType, warn: (warning: Warning) => void): (cell: Cell) => Cell {
  return (cell) => {
    if (type === 'decimal' && typeof cell === 'string' && /^(?![\d+]*$)[\w+/]+={0,2}$/.test(cell) && isNaN(+cell)) {
      return errorCell(`${cell}: base64 needs its schema, or decimal.handling.mode=string`);
    }
    const count = type === 'date' || type === 'timestamp' ? integerOf(cell) : undefined;
    if (count === undefined) return cell;
    if (type === 'date') return epochDay(Number(count));
    const decimals = unitBySize(count);
    if (decimals === undefined) return errorCell(`${count}: a time whose unit needs the event's schema`);
    warn(UNIT_INFERRED);
    return epochTime(count, decimals, '');
  };
}
