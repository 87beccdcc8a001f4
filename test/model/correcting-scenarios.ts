// What scenarios.ts generates, with corrections and further sources among it.
import fc from 'fast-check';
import { START } from './naive-zones.js';
import { batch, hour, member, often, onDelete, rarely, rules, scd, step } from './scenarios.js';

const one = fc.constantFrom;

/** The third attribute, and at times the second, may be fed by a further source. */
export const fedRules = fc
  .tuple(rules, rarely(one('pay')), one('pay', 'pay', 'desk', undefined), often(one('type2'), scd, 1))
  .map(([{ attributes, ...rest }, second, third, scd]) => ({
    ...rest,
    attributes: [attributes[0], { ...attributes[1], fedBy: second }, { name: 'x', type: 'text', scd, fedBy: third }],
  }));

/** There are many kinds of step, so most rows are of one member, or too few would meet. */
const busyMember = often(one('a'), member, 1);

/** Where the rules have no such source, it is the main one's. */
export const sourcedBatch = fc
  .tuple(batch, one(undefined, undefined, undefined, 'pay', 'pay', 'desk'), busyMember, one('x', 'y', null))
  .map(([{ rows, ...each }, source, id, third]) => ({
    ...each,
    source,
    rows: rows.map((row, i) => (i > 0 ? row : { ...row, id, values: row.values.with(2, third) })),
  }));

const orLeftAlone = (...values) => often(one(undefined), one(...values), 2);

export const correction = fc.record({
  mode: one('correction'),
  asOf: hour,
  onDuplicate: rarely(one('reject', 'first', 'last'), null),
  rows: fc.array(
    fc.record({
      id: busyMember,
      time: often(hour, one(undefined, START), 6),
      // In hours. Null is no end, and 0 a bad one.
      lasts: fc.oneof(one(null), one(Infinity, 0, 1, 12, 24, 24, 48, 72)),
      exists: often(one(null), fc.boolean(), 2),
      values: fc.tuple(
        one(undefined, 'A', 'B', 'C', null),
        orLeftAlone('1', '2', '3', null),
        orLeftAlone('x', 'y', null),
      ),
    }),
    { minLength: 1, maxLength: 3 },
  ),
});

/** Each edits a copy of the rules. */
export const NEW_RULES = {
  scd: ({ attributes }, to) => (attributes[to.place].scd = to.place > 0 ? to.scd : to.flag ? 'type1' : 'type2'),
  fillNulls: ({ attributes }, to) => (attributes[0].fillNulls = to.flag),
  onDelete: (next, to) => Object.assign(next, { onDelete: to.onDelete, onReappear: to.flag ? 'revive' : 'newVersion' }),
  firstVersionFrom: (next, to) => (next.firstVersionFrom = to.flag ? 'observed' : 'startOfTime'),
};

export const newRule = fc.record({
  kind: one(...Object.keys(NEW_RULES)),
  place: fc.nat(2),
  flag: fc.boolean(),
  scd,
  onDelete,
});

export const correctingSteps = [
  step(18, 'load', sourcedBatch),
  step(8, 'load', correction),
  step(4, 'revert', fc.nat()),
  step(2, 'rebuild', newRule),
  step(1, 'redefine', newRule),
  step(2, 'seal'),
  step(2, 'sealBefore', hour),
  step(2, 'unseal'),
  step(1, 'infer', member),
];
