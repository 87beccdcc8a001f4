import { readlink, rm, rmdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '../../config/settings.js';
import { SettingsError } from '../../config/settings-error.js';
import type { PooledDatabase } from '../connections/pooled-database.js';
import { PostgresDatabase } from '../connections/postgres-database.js';
import { OLDEST_SERVER } from '../formats/migrate.js';
import { DataFolder } from './data-folder.js';
import { findPostgres, type Installation } from './installations.js';
import { initCluster, PrivateCluster } from './private-cluster.js';

/** The database that the service keeps for itself. A folder keeps to the engine and version that made it. */
export async function openEmbedded(settings: Settings): Promise<PooledDatabase> {
  const folder = await DataFolder.claim(settings.dataDir);
  try {
    return (await openEngine(folder, settings)).afterClosing(() => folder.release());
  } catch (error) {
    await folder.release();
    throw error;
  }
}

async function openEngine(folder: DataFolder, settings: Settings): Promise<PooledDatabase> {
  const kept = await folder.contents();
  const engine = settings.embedded ?? kept?.engine;
  if (kept && kept.engine !== engine) {
    throw new SettingsError(
      `${folder.path} holds ${kept.engine} data, and DIMKEEPER_EMBEDDED is ${engine}. Unset it, or set another DIMKEEPER_DATA_DIR.`,
    );
  }
  const installation = engine === 'pglite' ? undefined : await findPostgres(kept?.major);
  if (installation) {
    if (!kept) await folder.create('postgres', (draft) => initCluster(installation, draft));
    return openCluster(installation, folder, settings);
  }
  if (engine !== 'postgres') return openPglite(folder, kept?.major);
  const needed = kept ? `${kept.major}, which made ${folder.path},` : `${OLDEST_SERVER} or later`;
  throw new SettingsError(`PostgreSQL ${needed} is not installed. Install it, or put its programs on PATH.`);
}

async function openCluster(
  installation: Installation,
  { path }: DataFolder,
  { connections, silenceSeconds }: Settings,
) {
  // The link gives SQL tools an address that outlasts a restart.
  const link = join(path, 'socket');
  const cluster = await PrivateCluster.start(installation, join(path, 'postgres'));
  // A crash leaves the last socket's folder behind.
  await readlink(link)
    .then(rmdir)
    .catch(() => undefined);
  await rm(link, { force: true });
  await symlink(cluster.socketFolder, link);
  return new PostgresDatabase({ url: cluster.url, silenceSeconds }, connections).afterClosing(async () => {
    await cluster.stop();
    await rm(link, { force: true });
  });
}

async function openPglite(folder: DataFolder, major: number | undefined): Promise<PooledDatabase> {
  const { PgliteDatabase } = await import('./pglite-database.js');
  if (major === undefined) await folder.create('pglite', async (draft) => (await PgliteDatabase.open(draft)).close());
  return PgliteDatabase.open(join(folder.path, 'pglite')).catch((cause: unknown) => {
    const message = `PGlite cannot open ${folder.path}, which holds data of PostgreSQL ${major}. Use the release of Dimkeeper that made it.`;
    throw new SettingsError(message, { cause });
  });
}
