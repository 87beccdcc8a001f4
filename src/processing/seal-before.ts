// Sealing less: a member is frozen up to its last observation before a time, and the rest of its log stays.
import { CORRECTIONS, type LogEdit, type MemberRecord, type Seal } from '../model/log.js';
import { sameValues } from '../model/value.js';
import type { Span } from '../model/version.js';
import { startOf, type Instant } from '../time/time.js';
import { corrected, correctionsOf } from './corrections.js';
import { withValues } from './fold.js';
import { carryOn, historyOf } from './history.js';
import { edited } from './listings.js';
import { observationsOf, ownTime } from './observations.js';
import type { Rules } from './rules.js';
import { runsOf } from './runs.js';
import { frozen, sealTime } from './sealing.js';
import type { Snapshots } from './snapshots.js';
import { statesOf } from './states.js';

/** Under date grain only a day's last state counts, so no day is cut in two. */
export function sealCut(time: Instant, rules: Rules): Instant {
  return startOf(rules.boundOf(time), rules.history);
}

/** Null where nothing is to be sealed. No version changes, and every snapshot stays standing. */
export function sealBefore(
  record: MemberRecord,
  snapshots: Snapshots,
  rules: Rules,
  before: Instant,
): { seal: Seal; edit: LogEdit } | null {
  let cut = sealCut(before, rules);
  const all = observationsOf(record, snapshots, rules, [cut]);
  // A read that takes effect before the cut, and has a time after it, stays open with all that follows it.
  for (const each of all.toReversed()) if (each.time < cut && ownTime(each) >= cut) cut = sealCut(each.time, rules);
  const observations = all.filter(({ time }) => time < cut);
  const states = statesOf(observations, record, rules);
  const time = sealTime(record, observations, states, rules);
  if (time === undefined || time === record.seal?.time) return null;

  const isSealed = (from: Instant) => rules.boundOf(from) <= rules.boundOf(time);
  const carried = record.seal?.carried?.corrections ?? [];
  const corrections = correctionsOf(record).filter((each) => isSealed(each.from) || carried.includes(each));
  const edit = pruned(record, snapshots, time, isSealed);
  const silenced = edit.drop.map(({ rows }) => rows?.at(-1)?.unsealed).filter((each) => each && each.time <= time);
  const batch = Math.max(record.seal?.batch ?? 0, ...silenced.map((each) => each!.batch));
  const seal = frozen(record, { observations, states, corrections }, time, batch, rules);

  // A first value that came later is in every version, and a seal's earlier ones would not get it again.
  const whole = corrected(record, statesOf(all, record, rules), corrections, rules).states;
  const last = carryOn(record, whole, corrections, rules).spans.at(-1);
  const firsts = rules.firstEverywhere.map((column) => last?.values[column] ?? null);
  seal.folded = withValues(
    seal.folded,
    Math.max((record.seal?.folded.spans.length ?? 0) - 1, 0),
    rules.firstEverywhere,
    firsts,
  );

  // A seal makes its member sighted, so a snapshot that has yet to list it would delete it. Such a member stays open.
  // What a merge cuts off counts too, since its revert brings that back.
  const after = historyOf({ ...edited(record, edit), seal, link: null }, snapshots, rules);
  return sameSpans(after, historyOf({ ...record, link: null }, snapshots, rules)) ? { seal, edit } : null;
}

/** Takes out the rows up to a time, and each chain's listings for as long as they speak of nothing later. */
function pruned(
  { entries }: MemberRecord,
  snapshots: Snapshots,
  time: Instant,
  isSealed: (from: Instant) => boolean,
): LogEdit {
  const edit: LogEdit = { add: [], drop: [] };
  for (const entry of entries) {
    if (entry.chain !== null && entry.chain !== CORRECTIONS) continue;
    const rows = entry.rows!.filter((row) => (row.correction ? !isSealed(row.time!) : (row.time ?? entry.time) > time));
    if (rows.length === entry.rows!.length) continue;
    edit.drop.push(entry);
    if (rows.length > 0) edit.add.push({ ...entry, rows });
  }
  for (const id of new Set(entries.map(({ chain }) => chain))) {
    const chain = id === null ? undefined : snapshots.chain(id);
    if (!chain) continue;
    for (const { from, to, rows } of runsOf(chain, entries).slice(1)) {
      if (chain.snapshots[to - 1]!.asOf > time || rows?.some((row) => (row.time ?? '') > time)) break;
      edit.drop.push(entries.find((entry) => entry.chain === id && chain.indexOf(entry) === from)!);
    }
  }
  return edit;
}

function sameSpans(a: readonly Span[], b: readonly Span[]): boolean {
  const same = (span: Span, other: Span) =>
    span.from === other.from &&
    span.to === other.to &&
    span.deleted === other.deleted &&
    sameValues(span.values, other.values);
  return a.length === b.length && a.every((span, i) => same(span, b[i]!));
}
