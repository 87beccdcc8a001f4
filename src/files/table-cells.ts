// A table's values as PostgreSQL prints them, in UTC and ISO style, become typed cells.
import { type Cell, errorCell, numberCell, timeCell } from '../values/cells.js';

const asNumber = (text: string): Cell => (/\d$/.test(text) ? numberCell(text) : errorCell(text));

/** A time without a zone keeps none, and so is in the dimension's. `infinity` and years BC are left to the reader. */
const asTime = (text: string): Cell => (/\d$/.test(text) ? timeCell(text) : text);

const MAKERS: Record<string, (text: string) => Cell> = {
  ...Object.fromEntries(['int2', 'int4', 'int8', 'oid'].map((type) => [type, numberCell])),
  ...Object.fromEntries(['numeric', 'float4', 'float8'].map((type) => [type, asNumber])),
  ...Object.fromEntries(['date', 'timestamp', 'timestamptz'].map((type) => [type, asTime])),
  bool: (text) => text === 't',
};

/** For a type as `UserColumn.type` names it. Any other is text, as it would be in an export. */
export function postgresCell(type: string): (text: string) => Cell {
  return Object.hasOwn(MAKERS, type) ? MAKERS[type]! : (text) => text;
}
