import { parse, stringify } from 'lossless-json';
import { jsonCell, numberCell, quoted, type Cell } from './cells.js';

let exactNumbersWritten = 0;

/** A JSON number that a double would not give back as it was written, such as `9007199254740993` or `1.50`. */
export class ExactNumber {
  constructor(readonly text: string) {}

  toJSON(): string {
    exactNumbersWritten++;
    return this.text;
  }
}

export type Json = string | number | ExactNumber | boolean | null | Json[] | JsonObject;
export interface JsonObject {
  [name: string]: Json;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber);
}

const fitsDouble = (text: string): boolean => String(Number(text)) === text;

export function jsonNumber(text: string): number | ExactNumber {
  return fitsDouble(text) ? Number(text) : new ExactNumber(text);
}

/** The message names the fault and, where it is known, the place. */
export class JsonError extends SyntaxError {
  constructor(
    message: string,
    /** Counts characters from 0. */
    readonly position?: number,
  ) {
    super(message);
  }
}

export class JsonDepthError extends JsonError {}

const MAX_DEPTH = 64;

// Both may also match inside a string, which only costs the slower parse.
const LONG_OR_FRACTIONAL_NUMBER = /(?:^|[:,[])\s*(-0|-?\d{16,}|-?\d+[.eE][\d.eE+-]*)(?=\s*(?:[,}\]]|$))/g;
const NAME_END = /"\s*:/g;

/** Loses no digit. Throws a `JsonError` for bad syntax, deep nesting, or a name with two values in one object. */
export function parseJson(text: string, maxDepth = MAX_DEPTH): Json {
  let value: Json;
  try {
    value = JSON.parse(text) as Json;
  } catch (error) {
    // The other parser always says where.
    parseExactly(text);
    throw new JsonError((error as Error).message);
  }
  const names = countNames(value, maxDepth, maxDepth);
  return names === countNameEnds(text) && !hasExactNumber(text) ? value : parseExactly(text);
}

function parseExactly(text: string): Json {
  try {
    return parse(text, null, {
      parseNumber: jsonNumber,
      onDuplicateKey: ({ key, position }) => {
        throw new JsonError(`The name ${quoted(key)} has two values in one object, at position ${position}`, position);
      },
    }) as Json;
  } catch (error) {
    if (error instanceof JsonError) throw error;
    if (error instanceof RangeError) throw new JsonDepthError('Arrays and objects are nested too deeply');
    const { message } = error as Error;
    const position = /at position (\d+)$/.exec(message)?.[1];
    // The message may quote a character of the input that PostgreSQL cannot store.
    const printable = message.slice(-200).replace(/[\p{Cc}\p{Cs}]/gu, (odd) => JSON.stringify(odd).slice(1, -1));
    throw new JsonError(printable, position === undefined ? undefined : Number(position));
  }
}

function countNames(value: Json | undefined, depthLeft: number, maxDepth: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (depthLeft === 0) throw new JsonDepthError(`Arrays and objects are nested more than ${maxDepth} deep`);
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += countNames(item, depthLeft - 1, maxDepth);
  else for (const name in value) count += 1 + countNames((value as JsonObject)[name], depthLeft - 1, maxDepth);
  return count;
}

function countNameEnds(text: string): number {
  let count = 0;
  while (NAME_END.test(text)) count++;
  return count;
}

function hasExactNumber(text: string): boolean {
  LONG_OR_FRACTIONAL_NUMBER.lastIndex = 0;
  for (let match; (match = LONG_OR_FRACTIONAL_NUMBER.exec(text));) if (!fitsDouble(match[1] ?? '')) return true;
  return false;
}

const EXACT_NUMBERS = [
  {
    test: (value: unknown) => value instanceof ExactNumber,
    stringify: (value: unknown) => (value as ExactNumber).text,
  },
];

/** As `JSON.stringify`, but an `ExactNumber` is written as a number, with every digit. */
export function stringifyJson(value: unknown, indent?: number): string {
  const before = exactNumbersWritten;
  const text = JSON.stringify(value ?? null, null, indent);
  // The native writer is several times faster, and most values hold no such number.
  return exactNumbersWritten === before ? text : (stringify(value, null, indent, EXACT_NUMBERS) ?? text);
}

/** A value of parsed JSON as a cell. */
export function toCell(value: unknown): Cell {
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (value === null || value === undefined) return null;
  if (typeof value === 'number' || typeof value === 'bigint') return numberCell(String(value));
  return value instanceof ExactNumber ? numberCell(value.text) : jsonCell(stringifyJson(value));
}
