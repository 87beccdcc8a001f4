// The shortcut for new facts. Where a row's key is exactly a stored one, and a version covers its time, there is nothing
// to read or to decide, and one join in the database keys it. Every other row goes through the lookups.
import type { ColumnType, HistorySettings } from '../../model/definition.js';
import type { PlainJoin } from '../../persistence/user-tables/join-facts.js';
import { addedBefore, type Fact } from '../check-fact.js';
import type { Dimensions } from '../resolving/keying.js';
import type { FactColumns } from './fact-columns.js';

/** The columns in which equal values are the same key. */
const KEY_TYPES: Partial<Record<ColumnType, string[]>> = {
  text: ['text', 'varchar'],
  integer: ['int2', 'int4', 'int8'],
  bigint: ['int2', 'int4', 'int8'],
  uuid: ['uuid'],
  date: ['date'],
};

function timeTypes({ grain, timeZone }: HistorySettings): string[] {
  if (grain === 'date') return ['date'];
  return timeZone === 'UTC' ? ['timestamptz', 'timestamp', 'date'] : ['timestamptz'];
}

/** One for each lookup, or null where any of them does more than turn columns into keys. */
export function plainJoins(fact: Fact, { inputs, outputs }: FactColumns, layouts: Dimensions['layouts']) {
  const joins: PlainJoin[] = [];
  for (const [i, { dimension, key, at, as, include, statusAs, durableKeyAs }] of fact.lookups.entries()) {
    const layout = layouts.get(dimension)!;
    const { businessKey, history, source } = layout.dimension.definition;
    const fits = (field: string, types: string[] = []) =>
      !addedBefore(fact, i).includes(field) && types.includes(inputs.get(field)!.type);
    const isPlain =
      key.every((field, part) => fits(field, KEY_TYPES[businessKey[part]!.type])) &&
      (at === undefined || fits(at, timeTypes(history))) &&
      !source.nullValues?.length &&
      !layout.sharded &&
      ![...Object.keys(include), statusAs].some((field) => field !== undefined && outputs.has(field));
    const surrogateKey = outputs.get(as);
    if (!isPlain || !surrogateKey) return null;
    joins.push({
      ...{ layout, surrogateKey, key: key.map((field) => inputs.get(field)!) },
      at: at === undefined ? undefined : inputs.get(at),
      durableKey: durableKeyAs === undefined ? undefined : outputs.get(durableKeyAs),
    });
  }
  return joins;
}
