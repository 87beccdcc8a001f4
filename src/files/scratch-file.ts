import { randomUUID } from 'node:crypto';
import { openSync, unlinkSync } from 'node:fs';
import { open, unlink, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DimkeeperError } from '../model/errors.js';

const DISK_ERRORS = new Set(['ENOSPC', 'EDQUOT', 'EFBIG', 'EROFS', 'EACCES', 'ENOENT', 'EMFILE', 'ENFILE', 'EIO']);

const scratchPath = () => join(tmpdir(), `dimkeeper-${randomUUID()}`);

/** A private temporary file. It has no name, so no crash leaves users' data behind, and closing it frees its space. */
export async function openScratchFile(): Promise<FileHandle> {
  const path = scratchPath();
  const file = await open(path, 'wx+', 0o600).catch(rethrowDiskError);
  await unlink(path);
  return file;
}

/** As `openScratchFile`, for a writer that cannot wait. */
export function openScratchDescriptor(): number {
  const path = scratchPath();
  try {
    const fd = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
    return fd;
  } catch (error) {
    rethrowDiskError(error);
  }
}

/** Throws a scratch file's failure, such as a full disk, as 503 `unavailable`, and any other error as it is. */
export function rethrowDiskError(error: unknown): never {
  const code = error instanceof Error && 'code' in error ? String(error.code) : '';
  if (!DISK_ERRORS.has(code)) throw error;
  throw new DimkeeperError(
    'unavailable',
    {
      detail: `The service cannot write to its temporary folder (${code}).`,
      hint: 'Free some space there, or point TMPDIR at a larger disk, and send the request again.',
    },
    { cause: error },
  );
}
