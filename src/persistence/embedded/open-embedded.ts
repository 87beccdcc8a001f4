import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '../../config/settings.js';
import type { PooledDatabase } from '../pooled-database.js';

/** The database that the service keeps for itself in its data folder. */
export async function openEmbedded({ dataDir }: Settings): Promise<PooledDatabase> {
  await mkdir(dataDir, { recursive: true });
  const { PgliteDatabase } = await import('./pglite-database.js');
  return PgliteDatabase.open(join(dataDir, 'pglite'));
}
