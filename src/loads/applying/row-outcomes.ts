import type { Outcome } from '../../model/batch.js';
import type { SurrogateKey } from '../../model/version.js';
import { saveOutputPage } from '../../persistence/catalogue/output-rows.js';
import { findNearest, type Probe } from '../../persistence/table/nearest.js';
import type { Stage } from '../staging/stage.js';
import type { Load } from './load.js';

export type RowOutcome = [outcome: Outcome | 'rejected' | 'ignored', surrogateKey: SurrogateKey | null];

const PAGE_ROWS = 10_000;

/** Stores, as pages of JSON, what `return=rows` adds to each row. A retry must get the same, whatever came since. */
export async function saveRowOutcomes(load: Load, stage: Stage, screenedOut: ReadonlySet<number>): Promise<void> {
  const { transaction, layout, rules, batch } = load;
  const { unknown } = rules.definition.surrogateKeys;
  const staged = stage.rows();
  let next = staged.next();
  let ignoredSoFar = 0;
  for (let page = 0; page * PAGE_ROWS < batch.counts.rows.received; page++) {
    const outcomes: RowOutcome[0][] = [];
    const probes: Probe[] = [];
    const last = Math.min((page + 1) * PAGE_ROWS, batch.counts.rows.received);
    for (let number = page * PAGE_ROWS + 1; number <= last; number++) {
      const read = !next.done && next.value.row.row === number ? next.value : undefined;
      if (read) next = staged.next();
      const accepted = screenedOut.has(number) ? undefined : read;
      const ignored = stage.ignored[ignoredSoFar] === number;
      if (ignored) ignoredSoFar++;
      outcomes.push(accepted?.outcome ?? (ignored ? 'ignored' : 'rejected'));
      probes.push({ member: accepted?.member ?? null, bound: rules.boundOf(accepted?.row.time ?? batch.asOf) });
    }
    const { found } = await findNearest(transaction, layout, probes, []);
    const rows = outcomes.map((outcome, i): RowOutcome => {
      if (outcome === 'rejected' || outcome === 'ignored') return [outcome, null];
      return [outcome, found[i]?.lies === 'covers' ? found[i].surrogateKey : unknown];
    });
    await saveOutputPage(transaction, batch.id, page, JSON.stringify(rows), batch.idempotencyKey !== null);
  }
}
