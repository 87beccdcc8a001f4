// How Debezium's JSON converter encodes dates, times and decimals.
import type { ValueType } from '../../model/definition.js';
import type { Warning } from '../../model/errors.js';
import { errorCell, numberCell, type Cell, type TypedCell } from '../../values/cells.js';
import { epochDay, epochTime, TIME_UNITS } from '../../values/epoch-time.js';
import { isJsonObject, toCell, type Json, type JsonObject } from '../../values/json.js';
import type { Records } from '../records.js';
import { scaledNumber } from '../scaled-number.js';

const TIMESTAMPS = new Map<Json | undefined, number>([
  ['io.debezium.time.Timestamp', TIME_UNITS.millis],
  ['org.apache.kafka.connect.data.Timestamp', TIME_UNITS.millis],
  ['io.debezium.time.MicroTimestamp', TIME_UNITS.micros],
  ['io.debezium.time.NanoTimestamp', TIME_UNITS.nanos],
]);
const TIMES_OF_DAY = new Map<Json | undefined, number>([
  ['io.debezium.time.Time', TIME_UNITS.millis],
  ['org.apache.kafka.connect.data.Time', TIME_UNITS.millis],
  ['io.debezium.time.MicroTime', TIME_UNITS.micros],
  ['io.debezium.time.NanoTime', TIME_UNITS.nanos],
]);
/** PostgreSQL's `infinity` is sent as this count or a larger one in any unit, and `-infinity` as one further below 0. */
const INFINITY = 9223372036825200000n;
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
  const ofDay = TIMES_OF_DAY.get(name);
  if (ofDay !== undefined) return timeOfDay(count, ofDay);
  const decimals = TIMESTAMPS.get(name);
  // These come from columns without a zone, and count as if their clock were in UTC.
  return decimals === undefined ? cell : (infinite(count) ?? epochTime(count, decimals, ''));
}

const magnitude = (count: bigint) => (count < 0n ? -count : count);

function infinite(count: bigint): Cell | undefined {
  return magnitude(count) >= INFINITY ? errorCell(`${count}: PostgreSQL's infinity, which is no time`) : undefined;
}

/** A count for a column of numbers, and a clock's reading for others. */
interface TimeOfDay extends TypedCell {
  clock: string;
}

/** MySQL's may be negative, or longer than a day. */
function timeOfDay(count: bigint, decimals: number): TimeOfDay {
  const digits = String(magnitude(count)).padStart(decimals + 1, '0');
  const seconds = BigInt(digits.slice(0, -decimals));
  const parts = [seconds / 3600n, (seconds / 60n) % 60n, seconds % 60n].map((part) => String(part).padStart(2, '0'));
  const fraction = `.${digits.slice(-decimals)}`.replace(/\.?0+$/, '');
  return { ...numberCell(String(count)), clock: `${count < 0n ? '-' : ''}${parts.join(':')}${fraction}` };
}

const isTimeOfDay = (cell: Cell): cell is TimeOfDay => typeof cell === 'object' && cell !== null && 'clock' in cell;

function isVariableScaleDecimal(value: Json | undefined): value is { scale: number; value: string } {
  if (!isJsonObject(value) || !Number.isInteger(value.scale) || typeof value.value !== 'string') return false;
  return Object.keys(value).length === 2 && /^[\w+/]+=*$/.test(value.value);
}

const YEAR_9999 = { from: 253370764800n, to: 253402300800n };

/**
 * In each unit these counts are the years 1973 to 2286, and in a finer one the first months of 1970. The year 9999, a
 * common "never", goes before the nine hours of 1978 that the same counts are in a finer unit.
 */
function unitBySize(count: bigint): number | undefined {
  if (count === 0n) return TIME_UNITS.millis;
  const units = Object.values(TIME_UNITS);
  const seconds = (unit: number) => count / 10n ** BigInt(unit);
  return (
    units.find((unit) => seconds(unit) >= YEAR_9999.from && seconds(unit) < YEAR_9999.to) ??
    units.find((unit) => [9, 10].includes(String(magnitude(count)).length - unit))
  );
}

const WITH_SCHEMAS = 'Send the events with their schemas (value.converter.schemas.enable=true).';
const UNIT_INFERRED = {
  code: 'time_unit_inferred',
  message: `the unit of a time was told from its size. ${WITH_SCHEMAS}`,
};
const MAYBE_BASE64 = {
  code: 'decimal_encoding_inferred',
  message: `a decimal in text was read as digits, but could also be base64. That is right under decimal.handling.mode=string, and otherwise wrong. ${WITH_SCHEMAS}`,
};

/** Reads what an event leaves open by the type of the column that it feeds. */
export function byColumnType(
  { type }: ValueType,
  file: Pick<Records, 'lacksSchema'>,
  warn: (warning: Warning) => void,
): (cell: Cell) => Cell {
  const isTime = type === 'date' || type === 'timestamp';
  return (cell) => {
    if (type === 'decimal' && typeof cell === 'string' && /^[\w+/]+={0,2}$/.test(cell)) {
      if (!/^[\d+]*$/.test(cell) && isNaN(+cell))
        return errorCell(`${cell}: base64 needs its schema, or decimal.handling.mode=string`);
      if (file.lacksSchema && cell.length % 4 === 0) warn(MAYBE_BASE64);
    }
    if (isTimeOfDay(cell) && (isTime || type === 'text')) return cell.clock;
    const count = isTime ? integerOf(cell) : undefined;
    if (count === undefined) return cell;
    if (type === 'date') return epochDay(Number(count));
    const endless = infinite(count);
    const decimals = unitBySize(count);
    if (endless || decimals === undefined)
      return endless ?? errorCell(`${count}: a time whose unit needs the event's schema`);
    warn(UNIT_INFERRED);
    return epochTime(count, decimals, '');
  };
}
