import { createHash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import type { SpooledBody } from '../model/rows.js';
import { openScratchFile, rethrowDiskError } from './scratch-file.js';

/** The most that is held in memory: a small body whole, or a large one's next write. */
const MEMORY_BYTES = 2 ** 20;

/** A handle closes its file when it is collected, so each is held here until its body is discarded. */
const openFiles = new Map<SpooledBody['content'], FileHandle>();

type Stored = Pick<SpooledBody, 'size' | 'content' | 'digest'>;

/** Keeps bytes in memory while they are few, and else in a scratch file. The caller must `discard` them. */
export async function store(source: AsyncIterable<Uint8Array>, digest = false): Promise<Stored> {
  const sha256 = digest ? createHash('sha256') : undefined;
  let file: FileHandle | undefined;
  let held: Uint8Array[] = [];
  let size = 0;
  let written = 0;
  let writing = Promise.resolve();
  // The next bytes are taken in while these are written.
  const flush = async () => {
    file ??= await openScratchFile();
    await writing;
    writing = file.writeFile(Buffer.concat(held));
    writing.catch(() => undefined);
    held = [];
    written = size;
  };
  try {
    for await (const bytes of source) {
      size += bytes.length;
      sha256?.update(bytes);
      held.push(bytes);
      if (size - written > MEMORY_BYTES) await flush();
    }
    if (file) await flush();
    await writing;
  } catch (error) {
    await file?.close();
    rethrowDiskError(error);
  }
  const content = file ? { fd: file.fd } : { bytes: Buffer.concat(held) };
  if (file) openFiles.set(content, file);
  return { size, content, digest: sha256?.digest('hex') };
}

/** Frees a body's space. A second call does nothing. */
export async function discard(body: Stored): Promise<void> {
  const file = openFiles.get(body.content);
  openFiles.delete(body.content);
  await file?.close();
}
