import pg from 'pg';
import { vi } from 'vitest';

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
