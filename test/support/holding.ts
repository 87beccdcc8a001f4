import pg from 'pg';
import { onTestFinished, vi } from 'vitest';

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 25 });

/** Keeps every load of a dimension from writing, until `release`. `reached` resolves once one has got that far. */
export async function holdLoads(url, name) {
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  await client.query(`BEGIN; LOCK dim.${name} IN SHARE MODE`);
  const waiting = `SELECT FROM pg_locks WHERE NOT granted AND relation = 'dim.${name}'::regclass`;
  return {
    reached: () => vi.waitUntil(async () => (await client.query(waiting)).rowCount > 0, { timeout: 60_000 }),
    release: () => client.end(),
  };
}

/** Another tool's transaction, which has run this statement and stays open until the test ends. */
export async function openTransaction(url, statement, mode = '') {
  const client = new pg.Client({ connectionString: url, application_name: 'report' });
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`BEGIN ${mode}`);
  return Object.assign(client, { answer: (await client.query(statement)).rows?.[0] });
}
