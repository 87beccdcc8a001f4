import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm, stat, utimes } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure, isSystemError } from '../failure.js';

const CLAIM = /^\.run\.(\d+)\.[0-9a-f]{8}\.(.*)$/;
const HOST = encodeURIComponent(hostname());
const BEAT_MILLIS = 5000;
const SILENT_MILLIS = 60_000;
const TRIES = 4;

/**
 * Runs `work` as the folder's only publisher, with a private folder inside it. A run that seems dead loses its private
 * folder, and all that it publishes is renamed out of there. So one that was only stalled can do no harm.
 */
export async function withClaim<T>(folder: string, work: (drafts: string) => Promise<T>): Promise<T> {
  const drafts = await claim(folder);
  const beat = setInterval(() => void utimes(drafts, new Date(), new Date()).catch(() => undefined), BEAT_MILLIS);
  try {
    return await work(drafts);
  } catch (error) {
    if (!isSystemError(error) || (await lastBeat(drafts)) !== undefined) throw error;
    throw new Failure({
      detail: `Another run took this one for dead, and took over ${folder}.`,
      hint: 'No change is lost: that run or the next publishes it.',
    });
  } finally {
    clearInterval(beat);
    await remove(drafts);
  }
}

async function claim(folder: string): Promise<string> {
  for (let tries = 1; ; tries++) {
    const own = `.run.${process.pid}.${randomUUID().slice(0, 8)}.${HOST}`;
    await mkdir(join(folder, own), { recursive: true });
    const rival = await liveRival(folder, own);
    if (!rival) return join(folder, own);
    await remove(join(folder, own));
    if (tries === TRIES) {
      throw new Failure({
        detail: `Another run is publishing to ${folder} (${rival}).`,
        hint: 'Wait for it to end. One that was killed on another machine holds the folder for a minute.',
      });
    }
    // Two that start together both step back, and then one comes first.
    await sleep(Math.random() * 100);
  }
}

/** Clears away the dead ones. */
async function liveRival(folder: string, own: string): Promise<string | undefined> {
  for (const name of await readdir(folder)) {
    const [, pid, host] = CLAIM.exec(name) ?? [];
    if (pid === undefined || name === own) continue;
    const isFresh = Date.now() - ((await lastBeat(join(folder, name))) ?? 0) < SILENT_MILLIS;
    if (isFresh && (host !== HOST || isRunning(Number(pid)))) return `process ${pid} on ${host}`;
    await remove(join(folder, name));
  }
  return undefined;
}

function isRunning(pid: number): boolean {
  try {
    // In a container, each run may have the id of the one before it.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return isSystemError(error) && error.code === 'EPERM';
  }
}

const lastBeat = (path: string) =>
  stat(path).then(
    ({ mtimeMs }) => mtimeMs,
    () => undefined,
  );

const remove = (path: string) => rm(path, { recursive: true, force: true, maxRetries: 3 });
