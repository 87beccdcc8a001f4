import { Injectable } from '@nestjs/common';
import pLimit, { type LimitFunction } from 'p-limit';
import { Settings } from '../config/settings.js';
import { TableAccess } from '../definition/table-access.js';
import { discard } from '../files/body-store.js';
import { storeTable } from '../files/table-records.js';
import { Reach } from '../model/reach.js';
import type { SpooledBody } from '../model/rows.js';
import type { TablePlace } from '../model/table-place.js';
import { Database } from '../persistence/database.js';
import { callerDeparture } from '../persistence/departure.js';
import { pass } from '../persistence/turns.js';
import { type OpenTable, sourceUnavailable } from './open-table.js';
import { readOtherPostgres, readPostgres } from './postgres-source.js';

/** The one way to read the user's tables, in whichever database they are. */
@Injectable()
export class Sources {
  private readonly gates = new Map<string | undefined, LimitFunction>();

  constructor(
    private readonly access: TableAccess,
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  /** `work` must not use the service's database: the trial database has one connection. */
  private async read<T>(place: TablePlace, reach: Reach, work: (table: OpenTable) => Promise<T>): Promise<T> {
    await this.access.require(place, 'read', reach);
    const url = place.connection === undefined ? undefined : this.access.urlOf(place.connection);
    const departure = callerDeparture();
    return pass(this.gateOf(url), this.settings.limits.waitingWrites, () => this.watched(url, place, departure, work));
  }

  /** Tables get half of the connections for long reads, and no other database is given more. */
  private gateOf(url: string | undefined): LimitFunction {
    if (!this.gates.has(url)) this.gates.set(url, pLimit(Math.ceil(this.settings.connections.reads / 2)));
    return this.gates.get(url)!;
  }

  /** Stops when the caller has gone, or the table has given nothing for too long. */
  private async watched<T>(
    url: string | undefined,
    place: TablePlace,
    departure: AbortSignal | undefined,
    work: (table: OpenTable) => Promise<T>,
  ): Promise<T> {
    const { silenceSeconds, limits } = this.settings;
    const idle = new AbortController();
    const why = `it gave no row for ${limits.sourceSeconds} s, which is the limit (sourceSeconds)`;
    const timer = setTimeout(
      () => idle.abort(sourceUnavailable(place, why)),
      Math.min(limits.sourceSeconds * 1000, 2 ** 31 - 1),
    );
    const stop = departure ? AbortSignal.any([departure, idle.signal]) : idle.signal;
    const timed = (table: OpenTable) =>
      work({
        ...table,
        async *rows(selection) {
          for await (const piece of table.rows(selection)) {
            timer.refresh();
            yield piece;
          }
        },
      });
    try {
      if (url === undefined) return await readPostgres(this.database, place, stop, timed);
      const read = url.startsWith('mysql:') ? (await import('./mysql-source.js')).readMysql : readOtherPostgres;
      return await read({ url, silenceSeconds }, place, stop, timed);
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * Spools the rows that `lines` gives, and lets `use` have them once the table is let go, so that no lock or
   * snapshot of it is held while they are loaded.
   */
  async spooled<T>(
    place: TablePlace,
    reach: Reach,
    lines: (table: OpenTable) => AsyncIterable<Uint8Array>,
    use: (body: SpooledBody) => Promise<T>,
  ): Promise<T> {
    let body: SpooledBody | undefined;
    try {
      return await use(await this.read(place, reach, async (table) => (body = await storeTable(lines(table)))));
    } finally {
      if (body) await discard(body);
    }
  }
}
