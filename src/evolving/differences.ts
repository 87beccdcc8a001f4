import { isDeepStrictEqual } from 'node:util';
import type { Attribute, Definition, HistorySettings, KeyColumn } from '../model/definition.js';
import { describeType, keepsValues, sameType, widens } from './widening.js';

/** One way in which a new definition differs from the standing one. */
export type Difference =
  /** What a rebuild can apply to the past, a seal can also keep from it. */
  | { cost: 'free' | 'rebuild' | 'seal'; what: string }
  /** `hint` says what to do instead. */
  | { cost: 'incompatible'; what: string; hint: string };
type Cost = Difference['cost'];

const MOVE_OVER =
  'Keep it as it is, or register a new dimension and import this one (GET versions as CSV with raw=true), which keeps the keys.';

const HISTORY_COSTS: Record<keyof HistorySettings, Cost> = {
  firstVersionFrom: 'rebuild',
  onDelete: 'rebuild',
  onReappear: 'rebuild',
  onLate: 'free',
  allowFuture: 'free',
  timeZone: 'free',
  startOfTime: 'incompatible',
  openEnd: 'incompatible',
  ends: 'incompatible',
  flags: 'incompatible',
  grain: 'incompatible',
};
const TYPE_PROPERTIES = ['type', 'maxLength', 'precision', 'scale'];
/** The rules that make versions of the log's rows. */
const REBUILT_PROPERTIES = ['scd', 'fillNulls'];
/** These decided what the log holds. Every other property of an attribute only says how later rows are read. */
const SEALING_PROPERTIES = ['discontinued', 'fedBy'];

const quoted = (value: unknown) => (value === undefined ? 'none' : JSON.stringify(value));
const free = (what: string): Difference => ({ cost: 'free', what });
const refused = (what: string, hint = MOVE_OVER): Difference => ({ cost: 'incompatible', what, hint });

/** For each new attribute, the place of the old one that it carries on, or null where it is added. */
export function attributeOrigins(before: Definition, after: Definition): (number | null)[] {
  const places = new Map(before.attributes.map(({ name }, i) => [name, i]));
  const renamed = after.attributes.map(({ name, renamedFrom }) => {
    // `renamedFrom` stays in a definition after its work is done, and by then the old name may be in use again.
    const done = before.attributes[places.get(name) ?? -1]?.renamedFrom === renamedFrom;
    return renamedFrom === undefined || done ? undefined : places.get(renamedFrom);
  });
  const claimed = new Set(renamed);
  return after.attributes.map(({ name }, i) => {
    const namesake = places.get(name);
    return renamed[i] ?? (namesake === undefined || claimed.has(namesake) ? null : namesake);
  });
}

/** The standing definition with no other changes than those that cost a rebuild. It has the same columns. */
export function withRulesOf(before: Definition, after: Definition): Definition {
  const taking = <T extends object>(old: T, next: T, names: string[]): T => ({
    ...old,
    ...Object.fromEntries(names.map((name) => [name, next[name as keyof T]])),
  });
  const origins = attributeOrigins(before, after);
  const settings = Object.entries(HISTORY_COSTS).flatMap(([setting, cost]) => (cost === 'rebuild' ? setting : []));
  return {
    ...before,
    attributes: before.attributes.map((old, i) =>
      taking(old, after.attributes[origins.indexOf(i)]!, REBUILT_PROPERTIES),
    ),
    history: taking(before.history, after.history, settings),
  };
}

export function differences(before: Definition, after: Definition): Difference[] {
  // Under date grain the zone decided on which day each stored row falls.
  const history = { ...HISTORY_COSTS, ...(before.history.grain === 'date' && { timeZone: 'incompatible' as const }) };
  return [
    ...keyDifferences(before.businessKey, after.businessKey),
    ...attributeDifferences(before, after),
    ...compare('table', before.table, after.table, () => 'incompatible'),
    ...compare('columns', before.columns, after.columns, (role) =>
      before.columns[role] === null ? 'free' : 'incompatible',
    ),
    ...compare('history', before.history, after.history, (setting) => history[setting]),
    ...compare('surrogateKeys', before.surrogateKeys, after.surrogateKeys, () => 'incompatible'),
    ...compare('source', before.source, after.source, () => 'free'),
    ...compare('sources', before.sources ?? {}, after.sources ?? {}, () => 'free'),
  ];
}

/** A difference for each property that differs, unless it has no cost because it is dealt with elsewhere. */
function compare<T extends object>(
  place: string,
  before: T,
  after: T,
  costOf: (property: keyof T & string) => Cost | null,
): Difference[] {
  const properties = Object.keys({ ...before, ...after }) as (keyof T & string)[];
  return properties.flatMap((property) => {
    const cost = isDeepStrictEqual(before[property], after[property]) ? null : costOf(property);
    if (cost === null) return [];
    const what = `${place}.${property} changes from ${quoted(before[property])} to ${quoted(after[property])}`;
    return cost === 'incompatible' ? refused(what) : { cost, what };
  });
}

function keyDifferences(before: KeyColumn[], after: KeyColumn[]): Difference[] {
  const [was, is] = [before, after].map((parts) => quoted(parts.map(({ name }) => name)));
  if (was !== is) return [refused(`businessKey changes from ${was} to ${is}`)];
  return before.flatMap((old, i) => {
    const part = after[i] ?? old;
    const place = `businessKey ${quoted(part.name)}`;
    const others = compare(place, old, part, (property) => {
      if (TYPE_PROPERTIES.includes(property)) return null;
      // Any of these could make one member of two, two of one, or a stored one that no key reaches.
      const regroups = property === 'case' || property === 'exact' || (property === 'nullable' && old.nullable);
      return regroups ? 'incompatible' : 'free';
    });
    if (sameType(old, part)) return others;
    const what = `${place} changes from ${describeType(old)} to ${describeType(part)}`;
    return [keepsValues(old, part) ? free(what) : refused(what), ...others];
  });
}

function attributeDifferences(before: Definition, after: Definition): Difference[] {
  const origins = attributeOrigins(before, after);
  const kept = origins.filter((origin) => origin !== null);
  const found = before.attributes.flatMap(({ name }, i) => {
    const heirs = after.attributes.filter((_, j) => origins[j] === i);
    if (heirs.length === 1) return [];
    return heirs.length > 1
      ? refused(`attribute ${quoted(name)} is renamed more than once`, 'Keep `renamedFrom` on one attribute.')
      : refused(
          `attribute ${quoted(name)} is left out`,
          'Keep it with `discontinued: true`, or, if it has a new name, give that attribute `renamedFrom`.',
        );
  });
  after.attributes.forEach((attribute, i) => {
    const old = before.attributes[origins[i] ?? -1];
    found.push(...(old ? changesTo(old, attribute) : [free(`attribute ${quoted(attribute.name)} is added`)]));
  });
  if (kept.some((origin, i) => origin < (kept[i - 1] ?? 0))) found.push(free('the attributes change their order'));
  return found;
}

function changesTo(old: Attribute, attribute: Attribute): Difference[] {
  const place = `attribute ${quoted(attribute.name)}`;
  const found = compare(place, old, attribute, (property) => {
    if (property === 'name' || TYPE_PROPERTIES.includes(property)) return null;
    if (property === 'renamedFrom' && old.name !== attribute.name) return null;
    if (property === 'previousColumn' || property === 'currentColumn') {
      return attribute[property] === undefined ? 'incompatible' : 'free';
    }
    if (REBUILT_PROPERTIES.includes(property)) return 'rebuild';
    return SEALING_PROPERTIES.includes(property) ? 'seal' : 'free';
  });
  if (!sameType(old, attribute)) {
    const what = `${place} changes from ${describeType(old)} to ${describeType(attribute)}`;
    const hint =
      'A type can only widen: integer to bigint to decimal, date to timestamp, to more digits or characters, or to text. Otherwise add a new attribute, and discontinue this one.';
    found.unshift(widens(old, attribute) ? free(what) : refused(what, hint));
  }
  if (old.name !== attribute.name)
    found.unshift(free(`attribute ${quoted(old.name)} is renamed to ${quoted(attribute.name)}`));
  return found;
}
