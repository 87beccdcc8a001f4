import { randomUUID } from 'node:crypto';
import { DimkeeperError } from '../model/errors.js';
import type { SurrogateKey } from '../model/version.js';
import type { DimensionState } from '../persistence/catalogue/dimension-rows.js';
import type { Sql } from '../persistence/database.js';
import { drawFromSequence, highestKey, keysFrom } from '../persistence/table/key-queries.js';
import type { Layout } from '../persistence/table/layout.js';

/** New surrogate keys, for a writer that holds the dimension's lock. */
export interface KeySource {
  take(count: number): Promise<SurrogateKey[]>;
  /** What to store as the dimension's next key. */
  readonly next: bigint;
}

/** Picks the source that a dimension's strategy names. */
export class KeySources {
  open(sql: Sql, layout: Layout, { definition, nextKey }: DimensionState, dryRun: boolean): KeySource {
    const { strategy, sequence, unknown } = definition.surrogateKeys;
    if (strategy === 'uuid') {
      return { next: nextKey, take: (count) => Promise.resolve(Array.from({ length: count }, () => randomUUID())) };
    }
    if (strategy === 'fillGaps') return new GapFiller(sql, layout, nextKey);
    if (sequence === undefined) return new Counter(nextKey, unknown);
    return dryRun ? new StandIn(sql, layout, nextKey) : new ExistingSequence(sql, sequence, nextKey, unknown);
  }
}

const LAST_KEY = 2n ** 63n - 1n;

function checkInRange(key: bigint): bigint {
  if (key <= LAST_KEY) return key;
  throw new DimkeeperError('keys_exhausted', {
    detail: `The next surrogate key would be above ${LAST_KEY}, the highest that a bigint holds.`,
    hint: 'Import the table into a dimension whose surrogateKeys.strategy is "fillGaps".',
  });
}

/** Unlike a PostgreSQL sequence it rolls back, so a failed batch or a dry run uses up no key. */
class Counter implements KeySource {
  constructor(
    public next: bigint,
    private readonly unknown: SurrogateKey | null,
  ) {}

  take(count: number): Promise<SurrogateKey[]> {
    const keys: SurrogateKey[] = [];
    while (keys.length < count) {
      const key = String(checkInRange(this.next++));
      if (key !== this.unknown) keys.push(key);
    }
    return Promise.resolve(keys);
  }
}

const KEYS_READ = 10_000;

/** Every key below `next` has been in the table, so none is given twice, even if a row was deleted by hand. */
class GapFiller implements KeySource {
  /** The keys in use from `next` on, highest first, as far as they have been read. */
  private used: bigint[] = [];
  private readToEnd = false;

  constructor(
    private readonly sql: Sql,
    private readonly layout: Layout,
    public next: bigint,
  ) {}

  async take(count: number): Promise<SurrogateKey[]> {
    const keys: SurrogateKey[] = [];
    for (; keys.length < count; this.next++) {
      checkInRange(this.next);
      if (this.used.length === 0 && !this.readToEnd) {
        const wanted = Math.min(KEYS_READ, count + 1000);
        this.used = (await keysFrom(this.sql, this.layout, this.next, wanted)).reverse();
        this.readToEnd = this.used.length < wanted;
      }
      if (this.used.at(-1) === this.next) this.used.pop();
      else keys.push(String(this.next));
    }
    return keys;
  }
}

class ExistingSequence implements KeySource {
  constructor(
    private readonly sql: Sql,
    private readonly sequence: string,
    readonly next: bigint,
    private readonly unknown: SurrogateKey | null,
  ) {}

  async take(count: number): Promise<SurrogateKey[]> {
    if (count === 0) return [];
    const keys = (await drawFromSequence(this.sql, this.sequence, count)).filter((key) => key !== this.unknown);
    return keys.concat(await this.take(count - keys.length));
  }
}

/** A sequence does not roll back, so a dry run takes keys above the table's instead. */
class StandIn implements KeySource {
  private counter: Counter | undefined;

  constructor(
    private readonly sql: Sql,
    private readonly layout: Layout,
    readonly next: bigint,
  ) {}

  async take(count: number): Promise<SurrogateKey[]> {
    this.counter ??= new Counter((await highestKey(this.sql, this.layout)) + 1n, null);
    return this.counter.take(count);
  }
}
