// What one batch does to one member: its rows are screened, logged and folded.
import {
  CORRECTIONS,
  lastSaid,
  type Checkpoint,
  type LogEdit,
  type MemberRecord,
  type Snapshot,
} from '../model/log.js';
import type { InputRow } from '../model/rows.js';
import type { Instant } from '../time/time.js';
import { deletesOthers, type Arrival } from './arrival.js';
import { doubtsOf, type Doubts } from './doubts.js';
import { checkExplained } from './explained.js';
import { checkpointOf, versionsFrom } from './history.js';
import { edited, listIn } from './listings.js';
import { observationsOf } from './observations.js';
import { planOf, type Plan } from './plan.js';
import type { Rules } from './rules.js';
import { screen, type MemberPast, type Screened } from './screen.js';
import { statesOf } from './states.js';

/** A member's rows in a batch. */
export interface Sent {
  /** In the order of the input. */
  rows: readonly InputRow[];
  /** Whether the batch names it, if only in rows that could not be read. */
  named: boolean;
}

/** A change to one member, ready to be written. */
export interface MemberChange {
  plan: Plan;
  edit: LogEdit;
  /** A new one to store. */
  checkpoint: Checkpoint | null;
  /** Whether the next snapshot must fold the member even if it repeats this one, so that it is judged again. */
  watched?: boolean;
}

export interface Admitted extends MemberChange {
  screened: Screened;
  doubts: Doubts | null;
  /** For a snapshot: whether the member is in its scope and live just before it. */
  wasLive: boolean;
}

/** A fold that reads this many entries leaves a checkpoint for the next. */
const CHECKPOINT_ENTRIES = 6;

export function admit(stored: MemberRecord, { rows, named }: Sent, batch: Arrival, rules: Rules): Admitted {
  const { id, asOf, neighbours } = batch;
  const past = recall(stored, batch, rules, neighbours ? [asOf] : [], rows);
  if (stored.versions.length > 0) checkExplained(stored, versionsFrom(stored, past.states, rules));
  const screened = screen(rows, past, rules, batch);
  const { accepted } = screened;
  const lastTime = accepted.at(-1)?.time ?? asOf;
  const edit = neighbours
    ? listIn(stored, neighbours, named ? accepted : null)
    : {
        add:
          accepted.length > 0
            ? [{ batch: id, time: lastTime, chain: accepted[0]!.correction ? CORRECTIONS : null, rows: accepted }]
            : [],
        drop: [],
      };

  const record = edited(stored, edit);
  record.key = accepted[0]?.key ?? stored.key;
  const wantsCheckpoint = !neighbours && accepted.length > 0 && weightOf(record) >= CHECKPOINT_ENTRIES;
  const states = statesOf(observationsOf(record, batch.after, rules), record, rules);
  const plan = planOf(record, versionsFrom(record, states, rules), rules);
  const doubts = doubtsOf(plan, screened, states, batch, rules);
  return {
    plan,
    doubts,
    watched:
      doubts !== null && (doubts.outdated !== undefined || (neighbours !== null && doubts.overridden.length > 0)),
    edit,
    checkpoint: wantsCheckpoint ? checkpointOf(record, batch.after, rules, lastTime) : null,
    screened,
    wasLive: deletesOthers(batch) && isLiveBefore(neighbours!.snapshot, past, rules),
  };
}

function weightOf({ entries, seal }: MemberRecord): number {
  return entries.reduce((sum, { rows }) => sum + (rows?.length || 1), seal?.folded.spans.length ?? 0);
}

function recall(
  record: MemberRecord,
  batch: Arrival,
  rules: Rules,
  times: Instant[],
  rows: readonly InputRow[],
): MemberPast {
  if (record.entries.length === 0 && !record.seal) return { record, observations: [], states: [] };
  for (const { time } of rows) times.push(time ?? batch.asOf);
  const observations = observationsOf(record, batch.before, rules, times);
  return { record, observations, states: statesOf(observations, record, rules) };
}

function isLiveBefore({ asOf, scope }: Snapshot, { record, states }: MemberPast, rules: Rules): boolean {
  const { seal, key, link } = record;
  // A snapshot for a sealed time deletes no one.
  if (seal && asOf <= seal.time) return false;
  if (link?.to && link.to <= rules.boundOf(asOf)) return false;
  const state = states.findLast(({ time }) => time <= asOf) ?? lastSaid(record);
  return state?.values != null && !state.deleted && rules.inScope(scope, key, state.values);
}
