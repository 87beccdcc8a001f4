import { UNSCOPED } from '../model/log.js';
import type { Reach } from '../persistence/log/affected.js';
import type { Neighbours, Snapshots } from '../processing/snapshots.js';

/**
 * Whose history may depend on a snapshot, besides those that it lists otherwise than the one before it. For anyone
 * else it only repeats that one. `others` are the standing snapshots without it.
 */
export function reachOf({ snapshot, before, after }: Neighbours, others: Snapshots, timed: boolean): Reach {
  if (snapshot.chain !== UNSCOPED) return { kind: 'scope', snapshot };
  if (!before) return { kind: 'all' };
  const later = timed ? others.all.filter(({ id }) => id > before.id) : [];
  const scopedSince = others.all.some(({ chain, asOf }) => chain !== UNSCOPED && asOf >= before.asOf);
  if (scopedSince || later.some(({ chain }) => chain !== UNSCOPED)) return { kind: 'all' };
  const [from = null] = later.map(({ asOf }) => asOf).sort();
  return { kind: 'disturbed', before, snapshot, after, ties: timed ? { from } : null };
}
