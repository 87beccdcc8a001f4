// Section 3 of the rules: from states to versions.
import type { FoldState } from '../model/log.js';
import type { Value } from '../model/value.js';
import type { Span } from '../model/version.js';
import type { Bound } from '../time/time.js';
import type { Rules } from './rules.js';
import type { State } from './states.js';

export const NOTHING_YET: FoldState = { values: null, deleted: false, previous: [], spans: [] };

/** Carries on from `start`. `wasInferred` says that a placeholder gives the first version its start. */
export function fold(start: FoldState, states: readonly State[], rules: Rules, wasInferred: boolean): FoldState {
  if (states.length === 0) return start;
  const history = new Folding(start, rules, wasInferred);
  let bound = rules.boundOf(states[0]!.time);
  for (let i = 0; i < states.length; i++) {
    const nextBound = i + 1 < states.length ? rules.boundOf(states[i + 1]!.time) : '';
    // Of several states at one instant only the last counts.
    if (nextBound !== bound) history.add(states[i]!, bound);
    bound = nextBound;
  }
  return history.finish(states.some(({ cause }) => cause === 'row'));
}

class Folding {
  private readonly spans: Span[];
  private values: readonly Value[] | null;
  private deleted: boolean;
  private readonly previous: Value[];
  /** In the order of `Rules.firstEverywhere`. */
  private readonly firsts: Value[];
  /** Of the versions that were there at the start, only the last can still be given a first value. */
  private readonly firstUnsealed: number;

  constructor(
    start: FoldState,
    private readonly rules: Rules,
    private readonly wasInferred: boolean,
  ) {
    this.spans = start.spans.slice();
    this.values = start.values;
    this.deleted = start.deleted;
    this.previous = start.previous.slice();
    this.firsts = rules.firstEverywhere.map((column) => start.spans.at(-1)?.values[column] ?? null);
    this.firstUnsealed = Math.max(start.spans.length - 1, 0);
  }

  add(state: State, bound: Bound): void {
    // Deletions before the first live state do nothing.
    if (this.spans.length > 0 || !state.deleted) {
      this.remember(state.values);
      this.apply(state, bound);
    }
    this.values = state.values;
    this.deleted = state.deleted;
  }

  finish(hasRows: boolean): FoldState {
    const { rules, spans, values, deleted, previous, firsts } = this;
    if (hasRows) {
      const lasts = rules.lastEverywhere.map((column) => values![rules.columns[column]!.index] ?? null);
      spread(spans, 0, rules.lastEverywhere, lasts);
    }
    spread(spans, this.firstUnsealed, rules.firstEverywhere, firsts);
    return { values, deleted, previous, spans };
  }

  private remember(values: readonly Value[]): void {
    const { rules, firsts } = this;
    for (let i = 0; i < firsts.length; i++)
      firsts[i] ??= values[rules.columns[rules.firstEverywhere[i]!]!.index] ?? null;
    if (this.spans.length === 0) return;
    for (const attribute of rules.remembered) {
      const before = this.values![attribute] ?? null;
      if (values[attribute] !== before) this.previous[attribute] = before;
    }
  }

  private apply(state: State, bound: Bound): void {
    const { spans } = this;
    const last = spans.at(-1);
    if (last?.to !== null) {
      if (!state.deleted) this.open(state, last ? bound : this.firstStart(bound));
    } else if (state.deleted && this.rules.history.onDelete === 'close') {
      if (!this.deleted) this.close(bound);
    } else if (this.opensVersion(state, last)) {
      this.close(bound);
      this.open(state, bound);
    } else {
      spans[spans.length - 1] = this.spanOf(state, last.from, last);
    }
  }

  private opensVersion({ deleted, values }: State, last: Span): boolean {
    const { history, versioned, definition, ownColumn } = this.rules;
    if (deleted && !this.deleted && history.onDelete === 'deletedVersion') return true;
    const revives = history.onDelete === 'markDeleted' && history.onReappear === 'revive';
    if (!deleted && this.deleted && !revives) return true;
    return versioned.some((attribute) => {
      // Not the last value sent: a version that was sealed under another `scd` may hold a different one.
      const before = last.values[ownColumn[attribute]!] ?? null;
      return values[attribute] !== before && !(before === null && definition.attributes[attribute]!.fillNulls);
    });
  }

  private firstStart(observed: Bound): Bound {
    return this.rules.stretchesFirst(this.wasInferred) ? this.rules.history.startOfTime : observed;
  }

  private open(state: State, from: Bound): void {
    // Where the clocks go back over midnight, a later time can fall on an earlier day.
    const lastEnd = this.spans.at(-1)?.to ?? from;
    this.spans.push(this.spanOf(state, from < lastEnd ? lastEnd : from, null));
  }

  private close(to: Bound): void {
    const last = this.spans.pop()!;
    // Under date grain a row may follow a seal on the day that the last sealed version began.
    if (last.from < to)
      this.spans.push({ from: last.from, to, deleted: last.deleted, inferred: false, values: last.values });
  }

  /** `held` is the version so far, where the state opens none. */
  private spanOf({ values, deleted }: State, from: Bound, held: Span | null): Span {
    const columns = this.rules.columns.map(({ role, attribute, index }, column) => {
      if (attribute.discontinued || (held && attribute.scd === 'insertOnly')) return held?.values[column] ?? null;
      return (role === 'previous' ? this.previous[index] : values[index]) ?? null;
    });
    return { from, to: null, deleted, inferred: false, values: columns };
  }
}

/** As `spread`, on a copy. */
export function withValues(
  folded: FoldState,
  first: number,
  columns: readonly number[],
  values: readonly Value[],
): FoldState {
  const spans = folded.spans.slice();
  spread(spans, first, columns, values);
  return { ...folded, spans };
}

/** Gives the versions from `first` on these values in these columns. */
function spread(spans: Span[], first: number, columns: readonly number[], values: readonly Value[]): void {
  for (let place = first; columns.length > 0 && place < spans.length; place++) {
    const span = spans[place]!;
    if (columns.every((column, i) => span.values[column] === values[i])) continue;
    const changed = span.values.slice();
    columns.forEach((column, i) => (changed[column] = values[i] ?? null));
    spans[place] = { ...span, values: changed };
  }
}
