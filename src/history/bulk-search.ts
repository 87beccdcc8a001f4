import pLimit from 'p-limit';
import { wordAt } from '../model/member-id.js';
import type { Database } from '../persistence/database.js';
import type { Findings } from '../persistence/table/nearest.js';
import { writesOn } from '../persistence/table/pin-layout.js';
import type { LookupPlan } from './lookup-plan.js';

/** Gives work a connection of the dimension's share. */
type OnDatabase = <T>(work: (database: Database) => Promise<T>) => Promise<T>;

const PIECE_PROBES = 4096;
const PIECES_AT_ONCE = 2;

/**
 * Searches for many probes in pieces, side by side and in the order of the member index. Null where there are too few
 * for that, or where the pieces may have met different states: one statement must then search for them all.
 */
export async function searchInPieces({ layout, search, probes }: LookupPlan, on: OnDatabase): Promise<Findings | null> {
  // Each statement has a clock of its own, and shards commit one after another.
  const needsClock = layout.dimension.definition.history.allowFuture && probes.some((p) => p.member && !p.bound);
  if (probes.length < 2 * PIECE_PROBES || needsClock || layout.sharded) return null;
  // Each rank is the start of a member's id, followed by the probe's place.
  const order = new Float64Array(probes.length);
  probes.forEach(
    ({ member }, place) => (order[place] = (member ? wordAt(member, 0) >>> 12 : 0) * probes.length + place),
  );
  order.sort();
  const findings: Findings = { cursor: '', found: probes.map(() => null), led: probes.map(() => undefined) };
  const states = new Set<number>();
  const searchFrom = async (start: number, database: Database) => {
    const places = [...order.subarray(start, start + PIECE_PROBES)].map((rank) => rank % probes.length);
    states.add(await writesOn(database, layout));
    if (states.size > 1) return;
    const { cursor, found, led } = await search.run(
      database,
      places.map((place) => probes[place]!),
    );
    states.add(await writesOn(database, layout));
    findings.cursor = cursor;
    places.forEach((place, i) => {
      findings.found[place] = found[i] ?? null;
      findings.led[place] = led[i];
    });
  };
  const starts = Array.from({ length: Math.ceil(probes.length / PIECE_PROBES) }, (_, i) => i * PIECE_PROBES);
  const limit = pLimit(PIECES_AT_ONCE);
  await limit
    .map(starts, (start) => (states.size > 1 ? undefined : on((database) => searchFrom(start, database))))
    .finally(() => limit.clearQueue());
  return states.size === 1 ? findings : null;
}
