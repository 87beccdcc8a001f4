import { afterAll, beforeAll } from 'vitest';
import { readSettings } from '../../src/config/read-settings.js';
import { createApp } from '../../src/create-app.js';
import { Database } from '../../src/persistence/database.js';
import { Client } from './client.js';
import { createDatabase } from './database.js';

/** The service in this process, on a free port. */
export class Service extends Client {
  app;
  databaseUrl;

  async start(env) {
    this.databaseUrl = env.DATABASE_URL ?? null;
    this.app = await createApp(readSettings({ DIMKEEPER_LOG_LEVEL: 'error', ...env }));
    await this.app.listen(0, '127.0.0.1');
    this.url = await this.app.getUrl();
    return this;
  }

  async stop() {
    await this.app?.close();
  }

  /** Rows of a statement on the service's database, each an array of texts. */
  sql(statement, values?) {
    return this.app.get(Database).query(statement, values);
  }
}

/** A service on a database of its own, for this file or suite. `env` holds its settings. */
export function useService(env = {}) {
  const service = new Service();
  let database;
  beforeAll(async () => {
    database = await createDatabase();
    await service.start({ ...database.env, ...env });
  });
  afterAll(async () => {
    await service.stop();
    await database?.drop();
  });
  return service;
}
