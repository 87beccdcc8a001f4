import { readFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { readSettings } from '../../src/config/read-settings.js';
import { openEmbedded } from '../../src/persistence/embedded/open-embedded.js';
import { createDatabase, runSql, uniqueName } from './database.js';
import { eventually } from './holding.js';
import { Service } from './service.js';

/** A file that `test/formats/write-dump.mjs` made with commit 422eaf5. The script says what the dump holds. */
export const formatOneFile = (name) => readFileSync(new URL(`../formats/format-1/${name}`, import.meta.url), 'utf8');

/** Whatever the date, the idempotency key and its answer still hold, and the claim on the queue has run out. */
const RENEW = `UPDATE dimkeeper.batches SET accepted_at = now() WHERE idempotency_key IS NOT NULL;
  UPDATE dimkeeper.outputs SET expires_at = now() + interval '1 day';
  UPDATE dimkeeper.queue SET seen_at = now() - interval '1 day' WHERE seen_at IS NOT NULL`;

/** A database as format 1 left it, for this test. With `plainRole`, its objects are those of a role with no powers. */
export async function restoreFormatOne({ plainRole = false, create = createDatabase } = {}) {
  const { url, env, drop } = await create();
  onTestFinished(drop);
  const restore = formatOneFile('dump.sql') + RENEW;
  if (url === null) {
    const embedded = await openEmbedded(readSettings(env));
    await embedded.query(restore).finally(() => embedded.close());
    return { url, env };
  }
  const owner = new URL(url);
  if (plainRole) {
    owner.username = owner.password = uniqueName('role');
    await runSql(
      url,
      `CREATE ROLE ${owner.username} LOGIN PASSWORD '${owner.password}';
      GRANT CREATE ON DATABASE ${owner.pathname.slice(1)} TO ${owner.username}`,
    );
    onTestFinished(() => runSql(url, `DROP OWNED BY ${owner.username}; DROP ROLE ${owner.username}`));
  }
  await runSql(owner.href, restore);
  return { url: owner.href, env: { ...env, DATABASE_URL: owner.href } };
}

/** A service for this test, on a database from `restoreFormatOne`. It resolves once the dump's queue is applied. */
export async function startOnFormatOne(database?) {
  const { env } = database ?? (await restoreFormatOne());
  const service = await new Service().start(env);
  onTestFinished(() => service.stop());
  await eventually(async () => expect(await service.sql('SELECT batch_id FROM dimkeeper.queue')).toEqual([]));
  return service;
}
