import { once } from 'node:events';
import type { Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { INestApplication } from '@nestjs/common';
import { readSettings } from './config/read-settings.js';
import { SettingsError } from './config/settings-error.js';
import { VERSION } from './config/version.js';
import { createApp } from './create-app.js';
import { Log } from './monitoring/log.js';
import { Database } from './persistence/database.js';

/** After the drain, how long work that is still running may keep the process from ending. It is then rolled back. */
const LAST_MILLIS = 4000;

/** Runs the service as the environment says, until it is told to stop. It gives its URL once it listens. */
export async function serve(): Promise<string> {
  const settings = readSettings(process.env);
  const app = await createApp(settings);
  const log = app.get(Log);
  await app.listen(settings.port, settings.host).catch(async (error: NodeJS.ErrnoException) => {
    await app.close();
    if (error.syscall === undefined) throw error;
    throw new SettingsError(
      `Cannot listen on ${settings.host}:${settings.port} (${error.code}). Set PORT or HOST to another.`,
    );
  });

  let stopping = false;
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) {
    process.on(signal, () => {
      if (stopping) return;
      stopping = true;
      log.announce('draining', { signal });
      void drain(app, settings.drainSeconds).finally(() => process.exit());
    });
  }
  const url = await app.getUrl();
  const isTrial = app.get(Database).connection === null;
  if (isTrial)
    log.lines.warn(
      'trial mode: the database is PGlite, with one connection. Install PostgreSQL or set DATABASE_URL for real work',
    );
  log.announce('listening', {
    url,
    version: VERSION,
    database: settings.databaseUrl ? 'external' : isTrial ? 'trial' : 'embedded',
  });
  return url;
}

/** Takes no new request, and lets those in flight finish. */
async function drain(app: INestApplication, seconds: number): Promise<void> {
  const server = app.getHttpServer() as Server;
  const closed = once(server.close(), 'close');
  // A kept-alive connection falls idle only when its request ends.
  const closing = setInterval(() => server.closeIdleConnections(), 20);
  await Promise.race([closed, sleep(seconds * 1000)]);
  clearInterval(closing);
  server.closeAllConnections();
  await Promise.race([app.close(), sleep(LAST_MILLIS)]);
}
