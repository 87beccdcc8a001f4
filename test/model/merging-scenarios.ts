// Merges and their reverts, as steps to mix with others.
import fc from 'fast-check';
import { hour, MEMBERS, often, step } from './scenarios.js';

const one = fc.constantFrom;
const pair = one(...MEMBERS.flatMap((key) => MEMBERS.filter((into) => into !== key).map((into) => ({ key, into }))));
const timing = often(fc.record({ at: hour, rename: fc.boolean() }), one({}));
const merge = fc.tuple(pair, timing).map(([members, when]) => ({ ...members, ...when }));

export const mergingSteps = [
  step(7, 'merge', often(fc.tuple(merge), fc.tuple(merge, merge))),
  step(3, 'unmerge', fc.nat()),
];
