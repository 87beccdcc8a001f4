import type { ParquetParsers, SchemaElement, SchemaTree } from 'hyparquet';
import { clockText } from '../../time/calendar.js';
import { errorCell, jsonCell, numberCell, timeCell, type Cell, type TypedCell } from '../../values/cells.js';
import { epochDay, epochTime, TIME_UNITS } from '../../values/epoch-time.js';
import { jsonNumber, stringifyJson, toCell, type Json } from '../../values/json.js';
import { scaledNumber } from '../scaled-number.js';

/** Tells a cell that a parser made from a struct that happens to have the same fields. */
class Parsed {
  constructor(readonly cell: TypedCell) {}
}

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function textOf(bytes: Uint8Array): string | Parsed {
  try {
    return utf8.decode(bytes);
  } catch {
    return new Parsed(errorCell('Bytes that are not UTF-8 text'));
  }
}

/** The library's own give a `Date` and parsed JSON, which lose digits. */
export const EXACT_PARSERS: Partial<ParquetParsers> = {
  timestampFromMilliseconds: (ticks) => new Parsed(epochTime(ticks, TIME_UNITS.millis, 'Z')),
  timestampFromMicroseconds: (ticks) => new Parsed(epochTime(ticks, TIME_UNITS.micros, 'Z')),
  timestampFromNanoseconds: (ticks) => new Parsed(epochTime(ticks, TIME_UNITS.nanos, 'Z')),
  dateFromDays: (days) => new Parsed(epochDay(days)),
  stringFromBytes: (bytes) => bytes && textOf(bytes),
  jsonFromBytes: (bytes) => bytes && new Parsed(jsonCell(utf8.decode(bytes))),
};

/** A double gives back any decimal of this many digits. */
const EXACT_DIGITS = 15;

/** Makes the cells of one column. It may change the column's schema, so that the library leaves its values raw. */
export function cellMaker(column: SchemaTree): (value: unknown) => Cell {
  const { element } = column;
  const { logical_type: logical, converted_type: converted } = element;
  const whereSet = (make: (value: never) => Cell) => (value: unknown) => (value == null ? null : make(value as never));
  if (column.children.length > 0) {
    if (!hasLongDecimal(column)) return whereSet((value) => jsonCell(stringifyJson(nestedJson(value))));
    return whereSet(() => errorCell(`A nested decimal of over ${EXACT_DIGITS} digits`));
  }
  if (converted === 'DECIMAL' || logical?.type === 'DECIMAL') {
    const scale = logical?.type === 'DECIMAL' ? logical.scale : (element.scale ?? 0);
    leaveRaw(element);
    return whereSet((unscaled) => scaledNumber(unscaled, scale));
  }
  if (converted === 'INTERVAL' || converted === 'BSON') {
    leaveRaw(element);
    return whereSet(() => errorCell(`A value of the Parquet type ${converted}`));
  }
  if (logical?.type === 'DATE') element.converted_type = 'DATE';
  if (logical?.type === 'TIME') return whereSet((ticks) => timeOfDay(ticks, logical.unit));
  if (logical?.type === 'TIMESTAMP' && !logical.isAdjustedToUTC) return whereSet(localTime);
  return whereSet(element.type === 'FLOAT' ? singleFloat : plainCell);
}

function leaveRaw(element: SchemaElement): void {
  delete element.converted_type;
  delete element.logical_type;
}

function hasLongDecimal({ element, children }: SchemaTree): boolean {
  return (element.precision ?? 0) > EXACT_DIGITS || children.some(hasLongDecimal);
}

function plainCell(value: unknown): Cell {
  if (value instanceof Parsed) return value.cell;
  if (value instanceof Uint8Array) return plainCell(textOf(value));
  return typeof value === 'number' && !Number.isFinite(value) ? errorCell(String(value)) : toCell(value);
}

function localTime({ cell }: Parsed): Cell {
  return cell.kind === 'time' ? timeCell(cell.text.slice(0, -1)) : cell;
}

function timeOfDay(ticks: number | bigint, unit: string): string {
  const decimals = unit === 'MILLIS' ? 3 : unit === 'MICROS' ? 6 : 9;
  const fraction = String(Number(ticks) % 10 ** decimals).padStart(decimals, '0');
  return `${clockText(Math.floor(Number(ticks) / 10 ** decimals))}.${fraction}`.replace(/\.?0*$/, '');
}

/** The fewest digits that give the same 32 bits: 0.1, and not 0.10000000149011612. */
function singleFloat(value: number): Cell {
  for (let digits = 1; digits <= 9 && Number.isFinite(value); digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return numberCell(String(short));
  }
  return plainCell(value);
}

function nestedJson(value: unknown): Json {
  if (value instanceof Parsed) return value.cell.text;
  if (value instanceof Uint8Array) return nestedJson(textOf(value));
  if (typeof value === 'bigint') return jsonNumber(String(value));
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as unknown[], nestedJson);
  if (typeof value !== 'object' || value === null) return (value ?? null) as Json;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, nestedJson(item)]));
}
