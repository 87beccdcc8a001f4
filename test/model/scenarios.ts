import fc from 'fast-check';
import { boundAt, hourOf, instant, localTime, START, startOf, UTC, ZONES } from './naive-zones.js';

/** Few members, values and times, so that rows collide. */
export const MEMBERS = ['a', 'b', 'c'];
export const HOURS = Array.from({ length: 14 }, (_, i) => 12 * i);
/** A zone's clocks change at this generated hour. */
const CHANGE = 72;

/** Each member's business key. Those of two parts differ only in where their nulls are, or in how they are spelled. */
export const PLAIN_KEYS = { a: ['a'], b: ['b'], c: ['c'] };
const KEYS_WITH_NULLS = [
  { a: ['k', null], b: [null, 'k'], c: [null, null] },
  { a: ['k', null], b: ['k', 'null'], c: ['null', 'k'] },
];

export const LINKS = { durableKey: 'durable', previousKey: 'before', nextKey: 'after' };
export const LINKS_AND_SURVIVOR = { ...LINKS, survivorKey: 'survivor' };

/** `PROPERTY_RUNS=20 PROPERTY_SEED=7 npm test` looks twenty times as far, elsewhere. */
export const runs = (usual) => ({
  seed: Number(process.env.PROPERTY_SEED ?? 2024),
  numRuns: Math.ceil(usual * Number(process.env.PROPERTY_RUNS ?? 1)),
});

export const often = (usual, rare, weight = 4) => fc.oneof({ arbitrary: usual, weight }, rare);
export const rarely = (value, otherwise?) => often(fc.constant(otherwise), value);
const one = fc.constantFrom;

/** A choice for `fc.oneof`: a method of a played dimension or engine, and its argument. */
export const step = (weight, name, argument = fc.constant(null)) => ({
  weight,
  arbitrary: fc.tuple(fc.constant(name), argument),
});

export const member = one(...MEMBERS);
export const hour = often(one(...HOURS), one(...[-25, -1, 1, 23].map((distance) => CHANGE + distance)), 6);

export const onLate = rarely(one('reject'), 'splice');
export const onDelete = one('close', 'deletedVersion', 'markDeleted', 'ignore');
export const scd = one('type2', 'type1', 'type1All', 'type0', 'fixed', 'insertOnly');

export const rules = fc.record({
  attributes: fc.tuple(
    fc.record({
      name: one('v'),
      type: one('text'),
      scd: one('type2', 'type2', 'type1'),
      fillNulls: fc.boolean(),
      previous: fc.boolean(),
      current: fc.boolean(),
    }),
    fc.record({ name: one('w'), type: one('integer'), scd }),
  ),
  onDelete,
  onReappear: one('revive', 'newVersion'),
  firstVersionFrom: one('observed', 'startOfTime'),
  grain: one('timestamp', 'timestamp', 'date'),
  onLate,
  zone: fc.oneof(one(UTC), one(...ZONES)),
  localTimes: fc.boolean(),
  keys: often(one(PLAIN_KEYS), one(...KEYS_WITH_NULLS), 2),
  timed: fc.boolean(),
  sequenced: often(one(false), one(true), 2),
});

const row = fc.record({
  id: member,
  time: hour,
  sequence: one(null, 1, 2, 3),
  read: often(one(false), one(true), 2),
  deleted: rarely(one(true), false),
  values: fc.tuple(one('A', 'A', 'A', 'B', 'B', null), one('1', '1', '1', '2', null), one('x', null)),
  omits: fc.nat(3),
  unreadable: fc.nat(11).map((n) => n === 11),
});

/**
 * With `like`, a batch takes an earlier one's rows, since most real snapshots repeat most of the last. A scenario may add
 * `leads`, which gives those rows new times, so many hours before `asOf`.
 */
export const batch = fc.record({
  mode: one('incremental', 'snapshot', 'snapshot'),
  asOf: hour,
  scope: rarely(one({ value: 'A' }, { value: 'B' }, { id: 'a' }, { id: 'b' }), null),
  // With null, no two rows share a key and a moment.
  onDuplicate: rarely(one('reject', 'reject', 'first', 'last'), null),
  keeps: rarely(one(true), false),
  rows: fc.array(row, { maxLength: 4 }),
  like: fc.option(fc.nat(20), { freq: 2 }),
});

/** What moves a generated hour to where the zone's clocks change. */
export const shiftOf = ({ zone }) => zone.changesAt - CHANGE;

/** Settles what a generated batch leaves open, under these rules and after these batches. */
export function concrete(sent, rules, batches) {
  if (sent.mode === 'correction') return concreteCorrection(sent, rules);
  const { attributes, timed, sequenced, keys } = rules;
  const shift = shiftOf(rules);
  const source = attributes.some(({ fedBy }) => fedBy === sent.source) ? sent.source : undefined;
  const earlier = batches.filter((each) => each.source === source && each.mode !== 'correction');
  const model = sent.like === null ? undefined : earlier.at(sent.like % earlier.length);
  const isOmitted = (row, i) => (sent.keeps && i === row.omits) || attributes[i]?.fedBy !== source;
  const own = sent.rows.map((each) => ({
    ...each,
    time: timed ? each.time + shift : undefined,
    sequence: sequenced ? each.sequence : null,
    source,
    read: each.read && timed && sequenced && !each.deleted && !source,
    deleted: each.deleted && !source,
    values:
      each.deleted && !source ? undefined : each.values.map((value, i) => (isOmitted(each, i) ? undefined : value)),
  }));
  const stamped = (row, i) => (timed && sent.leads ? { ...row, time: sent.asOf + shift - sent.leads[i % 3] } : row);
  const all = model ? [...model.sent.map(stamped), ...own.slice(3)] : own;
  const distinct = [...new Map(all.map((each) => [`${each.id} ${each.time} ${each.sequence}`, each])).values()];
  const scope = sent.scope?.id ? { id: keys[sent.scope.id][0] } : sent.scope;
  return {
    mode: sent.mode,
    source,
    asOf: sent.asOf + shift,
    scope: sent.mode === 'snapshot' && !source ? scope : null,
    onDuplicate: sent.onDuplicate ?? 'reject',
    sent: sent.onDuplicate ? all : distinct,
  };
}

function concreteCorrection({ asOf, onDuplicate, rows }, rules) {
  const shift = shiftOf(rules);
  const onGrain = (time) => (time == null || time === Infinity ? time : startOf(boundAt(time, rules), rules));
  const all = rows.map(({ id, time, lasts, exists, values }) => {
    const from = time ?? asOf;
    const stated = {
      from: time === undefined ? time : time + shift,
      to: lasts === null ? null : Math.max(from, 0) + lasts + shift,
    };
    const isEmpty = stated.to !== null && boundAt(stated.to, rules) <= boundAt(from + shift, rules);
    const saysNothing = exists === null && values.every((value) => value === undefined);
    const row = { id, stated, time: onGrain(stated.from), until: onGrain(stated.to), exists, values, deleted: false };
    return { ...row, unreadable: isEmpty || saysNothing, code: isEmpty ? 'invalid_value' : 'missing_value' };
  });
  const distinct = [...new Map(all.map((each) => [`${each.id} ${each.time ?? asOf + shift}`, each])).values()];
  return {
    mode: 'correction',
    asOf: asOf + shift,
    onDuplicate: onDuplicate ?? 'reject',
    sent: onDuplicate ? all : distinct,
  };
}

/** A time as it is sent. */
export function spelled(time, { localTimes, zone, grain }) {
  if (time === START) return grain === 'date' ? '1900-01-01' : '1900-01-01T00:00:00Z';
  return localTimes ? localTime(time, zone) : instant(time);
}

export function definitionOf(
  { attributes, keys, timed, sequenced, onDelete, onReappear, onLate, firstVersionFrom, grain, zone },
  more = {},
) {
  const keyColumns = ['id', 'part'].slice(0, keys.a.length);
  const timing = { effectiveAt: timed ? 'at' : undefined, sequence: sequenced ? 'n' : undefined };
  const sources = attributes.flatMap(({ fedBy }) => (fedBy ? [[fedBy, timing]] : []));
  return {
    businessKey: keyColumns.map((name) => ({ name, type: 'text', nullable: keyColumns.length > 1 })),
    attributes: attributes.map(({ previous, current, ...attribute }) => ({
      ...attribute,
      previousColumn: previous ? `${attribute.name}_was` : undefined,
      currentColumn: current ? `${attribute.name}_now` : undefined,
    })),
    source: { ...timing, deletedWhen: { field: 'op', in: ['D'] } },
    sources: sources.length > 0 ? Object.fromEntries(sources) : undefined,
    ...more,
    history: {
      onDelete,
      onReappear: onDelete === 'markDeleted' ? onReappear : 'revive',
      firstVersionFrom,
      onLate,
      grain,
      timeZone: zone.name,
      ...more.history,
    },
  };
}

/** A version of the model as a line, to compare with `lineOf`. */
export function modelLine({ from, to, deleted, inferred, values, previous, current }, { attributes }) {
  const columns = attributes.flatMap((attribute, i) => [
    values[i],
    attribute.previous ? previous[i] : [],
    attribute.current ? current[i] : [],
  ]);
  return `${columns.flat().map(String)} [${from},${to}) ${deleted} ${inferred}`;
}

const boundOf = (text) => (text === null ? null : text < '1901' ? START : hourOf(text));

export function lineOf({ from, to, deleted, inferred, values }) {
  return `${values.map(String)} [${boundOf(from)},${boundOf(to)}) ${deleted} ${inferred}`;
}
