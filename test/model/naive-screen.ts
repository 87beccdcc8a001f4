// Which rows of a batch are accepted, given the naive history before it.
import { inEffect, isWaiting } from './naive-history.js';
import { boundAt } from './naive-zones.js';

/** With closed books, a snapshot that is older than one that stands fails whole. */
export function isRefused(history, { mode, source, asOf }) {
  const hasLater = history.batches.some(
    (other) => other.mode === 'snapshot' && other.source === source && other.asOf > asOf,
  );
  return history.rules.onLate === 'reject' && mode === 'snapshot' && hasLater;
}

/** Gives the `accepted` rows, and the `rejects` as `row code` in the order of the input. */
export function screen(history, { mode, sent, asOf, onDuplicate }) {
  // A correction says nothing more of what is erased.
  const erased = mode === 'correction' ? undefined : null;
  const numbered = sent.map((row, i) => ({
    ...row,
    number: i + 1,
    time: row.time ?? asOf,
    values:
      row.values &&
      history.rules.attributes.map((_, place) => (history.erased.has(row.id) ? erased : row.values[place])),
  }));
  const codes = new Map(
    numbered.filter((row) => row.unreadable).map((row) => [row.number, row.code ?? 'invalid_value']),
  );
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
    const code = (mode === 'correction' ? faultOfCorrection : faultOf)(row, history, accepted);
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

function faultOfCorrection(row, history) {
  const isLate = history.observations(row.id).some(({ absent, exists, time }) => !absent && !exists && time > row.time);
  return history.isSealed(row) || (history.rules.onLate === 'reject' && isLate) ? 'late_row' : null;
}

function agreesWithSeal(row, { seals, rules }) {
  const seal = seals.get(row.id);
  const at = boundAt(row.time, rules);
  const then = seal.versions.find(({ from, to }) => from <= at && at < (to ?? Infinity));
  const isCorrectedAway = seal.said.deleted && !seal.deleted;
  if (row.deleted) return !then || then.deleted || isCorrectedAway || rules.onDelete === 'ignore';
  const said = (row.source ? seal.said.sources.length > 0 : !isWaiting(seal.said)) && seal.said.values;
  return [said, seal.values, then?.values].some((values) => values && repeats(row, { deleted: false, values }));
}

function reopensBooks(sent, history) {
  const stored = history
    .observations(sent.id)
    .filter(({ absent, exists, source }) => !absent && !exists && source === sent.source);
  const row = inEffect(sent, stored);
  const replaced = stored.findLast((other) => byMoment(other, row) === 0);
  if (replaced) return !repeats(row, replaced);
  const deletedLater = !row.source && history.states(row.id).some(({ absent, time }) => absent && time > row.time);
  return deletedLater || stored.some((other) => byMoment(inEffect(other, [row]), row) > 0);
}

/**
 * The value is fixed by the member's versions or, where they have none, by the batch's earlier rows. One that
 * was corrected may also be the source's own.
 */
function changesFixed({ id, values }, history, accepted) {
  return history.rules.attributes.some(({ scd }, i) => {
    if (scd !== 'fixed' || values?.[i] == null) return false;
    const correction = history.corrections(id).findLast((each) => each.values[i] !== undefined);
    if (correction?.values[i] === values[i]) return false;
    const earlier = accepted.filter((row) => row.id === id && !history.isSealed(row));
    const valueIn = (holders) => holders.find((each) => each.values?.[i] != null)?.values[i];
    const own = correction && valueIn(history.timeline(id, history.states(id)));
    const held = valueIn(history.versions(id).toReversed()) ?? own ?? valueIn(earlier);
    return held !== undefined && held !== values[i] && own !== values[i];
  });
}

const byMoment = (a, b) => a.time - b.time || (a.sequence ?? 1e9) - (b.sequence ?? 1e9);

const isSame = (a, b) =>
  a.until === b.until &&
  a.exists === b.exists &&
  a.deleted === b.deleted &&
  (a.deleted || a.values.every((value, i) => value === b.values[i]));

/** A row with an earlier one's values in the fields that it omits. */
const over = (earlier, row) => ({
  ...row,
  values: row.values?.map((value, i) => (value === undefined ? earlier.values?.[i] : value)),
});

const repeats = (row, earlier) => isSame(over(earlier, row), earlier);
