// Which rows of a batch are accepted, given the naive history before it.
import { inEffect } from './naive-history.js';
import { dayOf } from './naive-zones.js';

/** With closed books, a snapshot that is older than one that stands fails whole. */
export function isRefused(history, { mode, asOf }) {
  const hasLater = history.batches.some((other) => other.mode === 'snapshot' && other.asOf > asOf);
  return history.rules.onLate === 'reject' && mode === 'snapshot' && hasLater;
}

/** Gives the `accepted` rows, and the `rejects` as `row code` in the order of the input. */
export function screen(history, { sent, asOf, onDuplicate }) {
  const numbered = sent.map((row, i) => ({
    ...row,
    number: i + 1,
    time: row.time ?? asOf,
    values:
      row.values && history.rules.attributes.map((_, place) => (history.erased.has(row.id) ? null : row.values[place])),
  }));
  const codes = new Map(numbered.filter((row) => row.unreadable).map((row) => [row.number, 'invalid_value']));
  const readable = numbered.filter((row) => !row.unreadable).sort(byMoment);
  const accepted = [];
  for (const first of readable) {
    const twins = readable.filter((other) => other.id === first.id && byMoment(other, first) === 0);
    if (first !== twins[0]) continue;
    const differ = twins.some((twin) => !isSame(twin, first));
    if (differ && onDuplicate === 'reject') {
      for (const { number } of twins) codes.set(number, 'conflicting_rows');
      continue;
    }
    const row = differ && onDuplicate === 'last' ? twins.reduce(over) : first;
    const code = faultOf(row, history, accepted);
    if (code) codes.set(row.number, code);
    else accepted.push(row);
  }
  return { accepted, rejects: [...codes].sort(([a], [b]) => a - b).map((reject) => reject.join(' ')) };
}

function faultOf(row, history, accepted) {
  if (history.isSealed(row)) return agreesWithSeal(row, history) ? null : 'late_row';
  if (history.rules.onLate === 'reject' && reopensBooks(row, history)) return 'late_row';
  return changesFixed(row, history, accepted) ? 'fixed_attribute_changed' : null;
}

function agreesWithSeal(row, { seals, rules }) {
  const seal = seals.get(row.id);
  const at = rules.grain === 'date' ? dayOf(row.time, rules.zone) : row.time;
  const then = seal.versions.find(({ from, to }) => from <= at && at < (to ?? Infinity));
  if (row.deleted) return !then || then.deleted || rules.onDelete === 'ignore';
  return [seal.values, then?.values].some((values) => values && repeats(row, { deleted: false, values }));
}

function reopensBooks(sent, history) {
  const stored = history.observations(sent.id).filter(({ absent, exists }) => !absent && !exists);
  const row = inEffect(sent, stored);
  const replaced = stored.findLast((other) => byMoment(other, row) === 0);
  if (replaced) return !repeats(row, replaced);
  const deletedLater = history.states(row.id).some(({ absent, time }) => absent && time > row.time);
  return deletedLater || stored.some((other) => byMoment(inEffect(other, [row]), row) > 0);
}

/** The value is fixed by the member's versions or, where they have none, by the batch's earlier rows. */
function changesFixed({ id, values }, history, accepted) {
  return history.rules.attributes.some(({ scd }, i) => {
    if (scd !== 'fixed' || values?.[i] == null) return false;
    const earlier = accepted.filter((row) => row.id === id && !history.isSealed(row));
    const holder = [...history.versions(id).toReversed(), ...earlier].find((each) => each.values?.[i] != null);
    return holder !== undefined && holder.values[i] !== values[i];
  });
}

const byMoment = (a, b) => a.time - b.time || (a.sequence ?? 1e9) - (b.sequence ?? 1e9);

const isSame = (a, b) => a.deleted === b.deleted && (a.deleted || a.values.every((value, i) => value === b.values[i]));

/** A row with an earlier one's values in the fields that it omits. */
const over = (earlier, row) => ({
  ...row,
  values: row.values?.map((value, i) => (value === undefined ? earlier.values?.[i] : value)),
});

const repeats = (row, earlier) => isSame(over(earlier, row), earlier);
