import { cellText, errorCell, type Cell, type TypedCell } from '../values/cells.js';
import { JsonError, parseJson, toCell, type JsonObject } from '../values/json.js';
import { fittingFields, rivalFields } from './headings.js';
import type { StructCell } from './records.js';

type Members = ReadonlyMap<string, Cell>;

/** Several columns mostly reach into one value. */
const parsed = new WeakMap<TypedCell, Members | undefined>();

/**
 * What `name` holds in an object, matched as fields are. Undefined where the object omits it. A value that is no
 * object is an error in JSON, but in a table it is just another column whose name starts alike.
 */
export function memberOf(parent: NonNullable<Cell>, name: string, inJson: boolean): Cell | undefined {
  if (parent === '') return null;
  const members = membersOf(parent);
  if (!members) {
    if (typeof parent === 'object' && parent.kind === 'error') return parent;
    const text = cellText(parent);
    return inJson || /^\s*[[{]/.test(text) ? errorCell(`No object to hold ${name}: ${text}`) : undefined;
  }
  if (members.has(name)) return members.get(name);
  const names = [...members.keys()];
  const fitting = fittingFields(names, name, new Set());
  if (fitting.length > 1) throw rivalFields(names, fitting, name);
  return fitting.length === 0 ? undefined : members.get(names[fitting[0]!]!);
}

function membersOf(cell: NonNullable<Cell> | StructCell): Members | undefined {
  if (typeof cell !== 'object') return parseMembers(String(cell));
  if (!parsed.has(cell)) parsed.set(cell, 'members' in cell ? cell.members() : parseMembers(cell.text));
  return parsed.get(cell);
}

function parseMembers(text: string): Members | undefined {
  if (!/^\s*\{/.test(text)) return undefined;
  try {
    return new Map(Object.entries(parseJson(text) as JsonObject).map(([name, value]) => [name, toCell(value)]));
  } catch (error) {
    if (error instanceof JsonError) return undefined;
    throw error;
  }
}
