// What Debezium sends in place of a value that it does not have.
import { isDeepStrictEqual } from 'node:util';
import type { Cell } from '../../values/cells.js';
import type { Json } from '../../values/json.js';

const TEXT = '__debezium_unavailable_value';
/** Text, bytes, and an hstore as JSON text. */
const TEXTS: Json[] = [TEXT, btoa(TEXT), JSON.stringify({ [TEXT]: TEXT })];
/** Arrays of text, bytes, integers and uuids, and an hstore as a map. The uuid is of version 3, made from the text. */
const COLLECTIONS: Json[] = [
  [TEXT],
  [btoa(TEXT)],
  [...Buffer.from(TEXT)],
  ['b68a35a7-17ad-35b3-af2a-ae46edb4545a'],
  { [TEXT]: TEXT },
];

/** Whether it stands for a large value that has not changed. */
export function isPlaceholder(value: Json): boolean {
  if (typeof value !== 'object' || value === null) return TEXTS.includes(value);
  return COLLECTIONS.some((placeholder) => isDeepStrictEqual(placeholder, value));
}

const STAND_IN = /^(?:0(?:\.0+)?|AA==|1970-01-01(?:T00:00:00(?:\.0+)?Z?)?|0{8}(?:-0{4}){3}-0{12})?$/;

/** Whether it is what PostgreSQL's connector puts in `before` for a column outside the table's replica identity. */
export function mayBeStandIn(cell: Cell): boolean {
  return !cell || (cell !== true && STAND_IN.test(typeof cell === 'string' ? cell : cell.text));
}
