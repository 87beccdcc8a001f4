import fc from 'fast-check';
import { START } from './naive-history.js';

/** Few members, values and times, so that rows collide. */
export const MEMBERS = ['a', 'b', 'c'];
export const HOURS = Array.from({ length: 14 }, (_, i) => 12 * i);

/** `PROPERTY_RUNS=20 PROPERTY_SEED=7 npm test` looks twenty times as far, elsewhere. */
export const runs = (usual) => ({
  seed: Number(process.env.PROPERTY_SEED ?? 2024),
  numRuns: usual * Number(process.env.PROPERTY_RUNS ?? 1),
});

export const instant = (hour) => new Date(Date.UTC(2024, 0, 1, hour)).toISOString().replace('.000', '');

const often = (usual, rare, weight = 4) => fc.oneof({ arbitrary: usual, weight }, rare);
const rarely = (value, otherwise?) => often(fc.constant(otherwise), value);
const one = fc.constantFrom;

export const onDelete = one('close', 'deletedVersion', 'markDeleted', 'ignore');
export const scd = one('type2', 'type1', 'type1All', 'type0', 'insertOnly');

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
  timed: fc.boolean(),
  sequenced: rarely(one(true), false),
});

const row = fc.record({
  id: one(...MEMBERS),
  time: one(...HOURS),
  sequence: one(null, 1, 2),
  deleted: rarely(one(true), false),
  values: fc.tuple(one('A', 'A', 'A', 'B', 'B', null), one('1', '1', '1', '2', null), one('x', null)),
  omits: fc.nat(3),
  unreadable: fc.nat(11).map((n) => n === 11),
});

/** With `like`, a batch takes an earlier one's rows, since most real snapshots repeat most of the last. */
export const batch = fc.record({
  mode: one('incremental', 'snapshot', 'snapshot'),
  asOf: one(...HOURS),
  scope: rarely(one({ value: 'A' }, { value: 'B' }, { id: 'a' }), null),
  keeps: rarely(one(true), false),
  rows: fc.array(row, { maxLength: 4 }),
  like: fc.option(fc.nat(20), { freq: 2 }),
});

/** Settles what a generated batch leaves open, under these rules and after these batches. */
export function concrete(sent, { timed, sequenced }, earlier) {
  const model = sent.like === null ? undefined : earlier[sent.like % earlier.length];
  const own = sent.rows.map((each) => ({
    ...each,
    time: timed ? each.time : undefined,
    sequence: sequenced ? each.sequence : null,
    values: each.deleted
      ? undefined
      : each.values.map((value, i) => (sent.keeps && i === each.omits ? undefined : value)),
  }));
  const all = model ? [...model.sent, ...own.slice(3)] : own;
  const rows = [...new Map(all.map((each) => [`${each.id} ${each.time} ${each.sequence}`, each])).values()];
  return { mode: sent.mode, asOf: sent.asOf, scope: sent.mode === 'snapshot' ? sent.scope : null, sent: rows };
}

export function definitionOf(
  { attributes, timed, sequenced, onDelete, onReappear, firstVersionFrom, grain },
  more = {},
) {
  return {
    businessKey: [{ name: 'id', type: 'text' }],
    attributes: attributes.map(({ previous, current, ...attribute }) => ({
      ...attribute,
      previousColumn: previous ? `${attribute.name}_was` : undefined,
      currentColumn: current ? `${attribute.name}_now` : undefined,
    })),
    source: {
      effectiveAt: timed ? 'at' : undefined,
      sequence: sequenced ? 'n' : undefined,
      deletedWhen: { field: 'op', in: ['D'] },
    },
    ...more,
    history: {
      onDelete,
      onReappear: onDelete === 'markDeleted' ? onReappear : 'revive',
      firstVersionFrom,
      grain,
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

const hourOf = (bound) =>
  bound === null ? null : bound.startsWith('1900') ? START : (Date.parse(bound) - Date.UTC(2024, 0, 1)) / 3_600_000;

export function lineOf({ from, to, deleted, inferred, values }) {
  return `${values.map(String)} [${hourOf(from)},${hourOf(to)}) ${deleted} ${inferred}`;
}
