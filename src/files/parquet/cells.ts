import type { ParquetParsers, SchemaElement, SchemaTree } from 'hyparquet';
import { clockText } from '../../time/calendar.js';
import { errorCell, jsonCell, numberCell, timeCell, type Cell, type TypedCell } from '../../values/cells.js';
import { epochDay, epochTime, TIME_UNITS } from '../../values/epoch-time.js';
import { jsonNumber, stringifyJson, toCell, type Json } from '../../values/json.js';
import { scaledNumber } from '../scaled-number.js';
import { UUID_BYTES, uuidOf } from '../uuid-bytes.js';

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

/**
 * Makes the cells of one column. It may change the column's schema, so that the library leaves its values raw, but
 * not `inJson`: within a struct that is also read whole.
 */
export function cellMaker(column: SchemaTree, inJson = false): (value: unknown) => Cell {
  const { element } = column;
  const { logical_type: logical, converted_type: converted } = element;
  const whereSet = (make: (value: never) => Cell) => (value: unknown) => (value == null ? null : make(value as never));
  if (column.children.length > 0) {
    const isLong = hasLongDecimal(column);
    const members = membersMaker(column, inJson || !isLong);
    return whereSet((value) => {
      const whole = isLong
        ? errorCell(`A nested decimal of over ${EXACT_DIGITS} digits`)
        : jsonCell(stringifyJson(nestedJson(value)));
      return members ? { ...whole, members: () => members(value) } : whole;
    });
  }
  if (inJson && converted === 'DECIMAL') return whereSet((value: number) => numberCell(value.toFixed(element.scale)));
  if (inJson && (logical?.type === 'DECIMAL' || converted === 'INTERVAL' || converted === 'BSON')) {
    return whereSet(() => errorCell(`A nested value of the Parquet type ${converted ?? 'DECIMAL'}`));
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
  if (logical?.type === 'DATE' && !inJson) element.converted_type = 'DATE';
  if (logical?.type === 'TIME') return whereSet((ticks) => timeOfDay(ticks, logical.unit));
  if (logical?.type === 'TIMESTAMP' && !logical.isAdjustedToUTC) return whereSet(localTime);
  if (isPlainBytes(element)) return whereSet(bytesCell);
  return whereSet(element.type === 'FLOAT' ? singleFloat : plainCell);
}

/** For a struct. A list or a map has no members of its own. */
function membersMaker({ element, children }: SchemaTree, inJson: boolean) {
  if (element.converted_type || element.logical_type || element.repetition_type === 'REPEATED') return undefined;
  const makers = children.map((child) => {
    const isList = child.element.repetition_type === 'REPEATED';
    const make = isList
      ? (list: unknown) => (inJson ? toCell(nestedJson(list)) : errorCell('A list beside a long decimal'))
      : cellMaker(child, inJson);
    return [child.element.name, make] as const;
  });
  return (struct: Record<string, unknown>) => new Map(makers.map(([name, make]) => [name, make(struct[name])]));
}

export function isPlainBytes({ type, converted_type, logical_type }: SchemaElement): boolean {
  return (type === 'BYTE_ARRAY' || type === 'FIXED_LEN_BYTE_ARRAY') && !converted_type && !logical_type;
}

function bytesCell(value: unknown): Cell {
  const cell = plainCell(value);
  const isUuid = typeof cell !== 'string' && value instanceof Uint8Array && value.length === UUID_BYTES;
  return isUuid ? { kind: 'bytes', text: uuidOf(value) } : cell;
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
