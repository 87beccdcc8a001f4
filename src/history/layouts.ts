import { Injectable } from '@nestjs/common';
import { asksForPast, type Known } from '../model/known.js';
import { readDimension } from '../persistence/catalogue/dimension-rows.js';
import { Standbys } from '../persistence/connections/standbys.js';
import { Database, type Sql } from '../persistence/database.js';
import { Shares } from '../persistence/shares.js';
import { Layout } from '../persistence/table/layout.js';
import { confirmLayout, pinLayouts } from '../persistence/table/pin-layout.js';
import { pastOf } from './as-known.js';
import { PastLayouts } from './past-layouts.js';

/** Keeps each dimension's layout between requests. Every read checks it, so a new definition is seen at once. */
@Injectable()
export class Layouts {
  private readonly latest = new Map<string, Layout>();
  private readonly pasts = new PastLayouts();

  constructor(
    private readonly database: Database,
    private readonly standbys: Standbys,
    private readonly shares: Shares,
  ) {}

  /** `work` must fail if the layout is out of date, and is then run again with the new one. */
  async use<T>(name: string, work: (layout: Layout) => Promise<T>, known: Known = {}): Promise<T> {
    for (let layout = this.latest.get(name) ?? (await this.refresh(name)); ;) {
      try {
        return await work(asksForPast(known) ? await this.pastOf(layout, known) : layout);
      } catch (error) {
        const latest = await this.refresh(name);
        if (isSame(latest, layout)) throw error;
        layout = latest;
      }
    }
  }

  /** A read of a few rows by index. */
  glance<T>(name: string, work: (sql: Sql, layout: Layout) => Promise<T>, known?: Known): Promise<T> {
    return this.use(
      name,
      (layout) =>
        this.probe(layout, async (database) => {
          const answer = await work(database, layout);
          await confirmLayout(database, layout);
          return answer;
        }),
      known,
    );
  }

  /** As `glance`, for work that is in `use` and checks the layout itself. */
  probe<T>(layout: Layout, work: (database: Database) => Promise<T>): Promise<T> {
    return this.shares.short(layout.dimension.name, () => this.standbys.read(layout, work));
  }

  /** A read that may take long, on one state and on a connection that lookups do not need. */
  scan<T>(name: string, work: (sql: Sql, layout: Layout) => Promise<T>, known?: Known): Promise<T> {
    return this.shares.long([name], () =>
      this.use(name, (layout) => this.standbys.read(layout, (database) => scanOn(database, layout, work)), known),
    );
  }

  /** As `scan`, for work that must run only once. */
  scanPrimary<T>(name: string, work: (sql: Sql, layout: Layout) => Promise<T>, known?: Known): Promise<T> {
    return this.shares.long([name], () => this.use(name, (layout) => scanOn(this.database, layout, work), known));
  }

  private pastOf(layout: Layout, known: Known): Promise<Layout> {
    const { dimension } = layout;
    // A standby may not yet have the batch of another dimension.
    return this.pasts.of(layout, known, () =>
      this.shares.short(dimension.name, () => pastOf(this.database, dimension, known)),
    );
  }

  private async refresh(name: string): Promise<Layout> {
    const before = this.latest.get(name);
    this.latest.delete(name);
    const read = new Layout(await readDimension(this.database, name));
    const layout = before && isSame(before, read) ? before : read;
    this.latest.set(name, layout);
    return layout;
  }
}

const isSame = ({ dimension: a }: Layout, { dimension: b }: Layout) =>
  a.salt === b.salt && a.revision === b.revision && a.merged === b.merged;

function scanOn<T>(database: Database, layout: Layout, work: (sql: Sql, layout: Layout) => Promise<T>): Promise<T> {
  return database.read(async (sql) => {
    await pinLayouts(sql, [layout]);
    return work(sql, layout);
  });
}
