// Which rows a sync must look at. Looking at too many is only slow; too few is wrong.
import type { SyncPlace } from '../../persistence/catalogue/sync-rows.js';
import { editsSince } from '../../persistence/feeds/edits.js';
import { reachedKeys } from '../../persistence/feeds/reached-keys.js';
import type { Suspects } from '../../persistence/user-tables/fact-table.js';
import type { Fact } from '../check-fact.js';
import type { Dimensions } from '../resolving/keying.js';
import type { FactColumns } from './fact-columns.js';

/** Past so many keys of one dimension, reading the whole table is as quick. */
const MOST_KEYS = 500_000;

/** The rows that may not hold what they should since a sync left off, or null where any may. */
export async function suspectsSince(
  { marks, at: syncedAt }: SyncPlace,
  { lookups }: Fact,
  { outputs }: FactColumns,
  { sql, layouts }: Dimensions,
): Promise<Suspects[] | null> {
  const suspects: Suspects[] = [];
  for (const { dimension, at, as } of lookups) {
    const layout = layouts.get(dimension)!;
    const { history, surrogateKeys } = layout.dimension.definition;
    const feeds = await editsSince(sql, layout.dimension, marks[dimension]!);
    if (typeof feeds === 'string') return null;
    const presentAt = at === undefined && history.allowFuture ? syncedAt : undefined;
    // A merge may have come into force with time.
    if (presentAt && layout.dimension.merged) return null;
    // Whatever the fallback, a fact holds a key of the member that answered for it, or the unknown member's.
    const keys = await reachedKeys(sql, layout, { feeds, presentAt }, MOST_KEYS);
    const column = outputs.get(as);
    if (!keys || (!column && keys.length > 0)) return null;
    if (column) suspects.push({ column, keys: keys.concat(surrogateKeys.unknown ?? []) });
  }
  // Without a key column, nothing tells a new row.
  return suspects.length > 0 ? suspects : null;
}
