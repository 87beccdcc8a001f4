import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Settings } from '../../config/settings.js';
import { DimkeeperError } from '../../model/errors.js';
import { Metrics } from '../../monitoring/metrics.js';
import { Database } from '../database.js';
import type { Layout } from '../table/layout.js';
import { OutdatedLayout, writesOn } from '../table/pin-layout.js';
import { PostgresDatabase } from './postgres-database.js';
import { within } from './within.js';

interface Standby {
  database: PostgresDatabase;
  awayUntil: number;
}

const AWAY_MILLIS = 2000;
/** A standby that takes longer than this to say how far it is, or to answer, is passed over. */
const CHECK_MILLIS = 500;
const ANSWER_MILLIS = 10_000;

/** Spreads reads over the standbys that have every write which the primary had when the read began. */
@Injectable()
export class Standbys implements OnApplicationShutdown {
  private readonly standbys: Standby[];
  private turn = 0;

  constructor(
    private readonly primary: Database,
    private readonly metrics: Metrics,
    { readUrls, connections, silenceSeconds }: Settings,
  ) {
    this.standbys = readUrls.map((url) => ({
      database: new PostgresDatabase({ url, silenceSeconds }, connections),
      awayUntil: 0,
    }));
  }

  /** `work` only reads, since it is run again on the primary if a standby fails it. */
  read<T>(layout: Layout, work: (database: Database) => Promise<T>): Promise<T> {
    return this.standbys.length === 0 ? work(this.primary) : this.spread(layout, work);
  }

  async onApplicationShutdown(): Promise<void> {
    // One that hangs must not keep the service from stopping.
    await within(CHECK_MILLIS, Promise.all(this.standbys.map(({ database }) => database.close()))).catch(
      () => undefined,
    );
  }

  private async spread<T>(layout: Layout, work: (database: Database) => Promise<T>): Promise<T> {
    const first = this.turn++ % this.standbys.length;
    const inTurn = [...this.standbys.slice(first), ...this.standbys.slice(0, first)];
    let needed: number | undefined;
    for (const standby of inTurn.filter(({ awayUntil }) => awayUntil <= Date.now())) {
      needed ??= await writesOn(this.primary, layout);
      if (needed < 0) throw new OutdatedLayout();
      try {
        if ((await within(CHECK_MILLIS, writesOn(standby.database, layout))) < needed) continue;
        const answer = await within(ANSWER_MILLIS, work(standby.database));
        this.metrics.countRead('standby');
        return answer;
      } catch (error) {
        const isCallersFault = error instanceof DimkeeperError && error.status < 500;
        if (!isCallersFault && !(error instanceof OutdatedLayout)) standby.awayUntil = Date.now() + AWAY_MILLIS;
        break;
      }
    }
    this.metrics.countRead('primary');
    return work(this.primary);
  }
}
