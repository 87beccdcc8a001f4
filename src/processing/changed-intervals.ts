import { sameValues } from '../model/value.js';
import type { Span } from '../model/version.js';
import type { Bound } from '../time/time.js';
import { NEVER } from './plan.js';

/** Null where the member is not live. */
type Values = Span['values'] | null;

export interface ChangedInterval {
  from: Bound;
  to: Bound | null;
  before: Values;
  after: Values;
}

/** Where two histories of a member say different things, however they are cut into versions. All are in time order. */
export function changedIntervals(old: readonly Span[], now: readonly Span[]): ChangedInterval[] {
  const bounds = [...new Set([...old, ...now].flatMap(({ from, to }) => (to === null ? [from] : [from, to])))].sort();
  const [valuesBefore, valuesAfter] = [valuesAlong(old), valuesAlong(now)];
  const intervals: ChangedInterval[] = [];
  bounds.forEach((from, i) => {
    const [to, before, after] = [bounds[i + 1] ?? null, valuesBefore(from), valuesAfter(from)];
    if (same(before, after)) return;
    const last = intervals.at(-1);
    if (last?.to === from && same(last.before, before) && same(last.after, after)) last.to = to;
    else intervals.push({ from, to, before, after });
  });
  return intervals;
}

const same = (a: Values, b: Values) => (a && b ? sameValues(a, b) : a === b);

/** It must be asked in time order. */
function valuesAlong(spans: readonly Span[]): (bound: Bound) => Values {
  let next = 0;
  return (bound) => {
    while (next < spans.length && (spans[next]!.to ?? NEVER) <= bound) next++;
    const span = spans[next];
    return span && span.from <= bound && !span.deleted && !span.inferred ? span.values : null;
  };
}
