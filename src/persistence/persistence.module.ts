import { Inject, Module, type OnApplicationShutdown } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Settings } from '../config/settings.js';
import { Log } from '../monitoring/log.js';
import { openDatabase } from './connections/open-database.js';
import { Standbys } from './connections/standbys.js';
import { Database } from './database.js';
import { Shares } from './shares.js';

type Opened = Awaited<ReturnType<typeof openDatabase>>;
const OPENED = Symbol('the open database');

/** Lets any provider ask for the `Database`, or for TypeORM's `DataSource`. */
@Module({
  providers: [
    { provide: OPENED, useFactory: openDatabase, inject: [Settings, Log] },
    { provide: Database, useFactory: (opened: Opened) => opened.database, inject: [OPENED] },
    { provide: DataSource, useFactory: (opened: Opened) => opened.dataSource, inject: [OPENED] },
    Standbys,
    Shares,
  ],
  exports: [Database, DataSource, Standbys, Shares],
})
export class PersistenceModule implements OnApplicationShutdown {
  constructor(@Inject(OPENED) private readonly opened: Opened) {}

  async onApplicationShutdown(): Promise<void> {
    await this.opened.database.close();
  }
}
