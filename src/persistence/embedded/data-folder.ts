import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { uptime } from 'node:os';
import { join, resolve } from 'node:path';
import { ENGINES } from '../../config/settings.js';
import { SettingsError } from '../../config/settings-error.js';

export type EmbeddedEngine = (typeof ENGINES)[number];

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** The embedded database's folder. Its data is under the name of its engine, with the major version in PG_VERSION. */
export class DataFolder {
  private readonly lock: string;

  private constructor(readonly path: string) {
    this.lock = join(path, 'service.pid');
  }

  /** Makes the folder if need be, and keeps other services out of it until `release`. */
  static async claim(path: string): Promise<DataFolder> {
    const folder = new DataFolder(resolve(path));
    try {
      const made = await mkdir(folder.path, { recursive: true, mode: 0o700 });
      if (made) await writeFile(join(folder.path, '.gitignore'), '*\n');
      await folder.clearStaleLock();
      await writeFile(folder.lock, `${process.pid}\n`, { flag: 'wx' });
    } catch (error) {
      const { message } = error as Error;
      throw new SettingsError(`Cannot keep data in ${folder.path}: ${message}. DIMKEEPER_DATA_DIR names the folder.`);
    }
    return folder;
  }

  async release(): Promise<void> {
    await rm(this.lock, { force: true });
  }

  /** Undefined for a folder that has no data yet. */
  async contents(): Promise<{ engine: EmbeddedEngine; major: number } | undefined> {
    for (const engine of ENGINES) {
      const version = await readFile(join(this.path, engine, 'PG_VERSION'), 'utf8').catch((error: unknown) => {
        const { code, message } = error as NodeJS.ErrnoException;
        if (code !== 'ENOENT')
          throw new SettingsError(`Cannot read the data: ${message}. Run as the user who made it.`);
      });
      if (version) return { engine, major: Number(version) };
    }
    return undefined;
  }

  /** The data gets its name only when it is whole, so a start that is cut short leaves nothing in the way. */
  async create(engine: EmbeddedEngine, fill: (folder: string) => Promise<void>): Promise<void> {
    const draft = join(this.path, `${engine}.new`);
    await rm(draft, { recursive: true, force: true });
    await mkdir(draft, { mode: 0o700 });
    await fill(draft);
    await rename(draft, join(this.path, engine));
  }

  private async clearStaleLock(): Promise<void> {
    const found = await stat(this.lock).catch(() => undefined);
    if (!found) return;
    const pid = Number(await readFile(this.lock, 'utf8'));
    // After a reboot the id may be anyone's, and in a restarted container it is our own.
    const sinceBoot = found.mtimeMs > Date.now() - uptime() * 1000;
    if (sinceBoot && pid > 0 && pid !== process.pid && isRunning(pid)) throw new Error(`process ${pid} is using it`);
    await this.release();
  }
}
