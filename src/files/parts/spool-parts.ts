import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Limits } from '../../config/limits.js';
import { DimkeeperError } from '../../model/errors.js';
import { BUNDLE_TYPES, isGzipped, isLitter, MEDIA_TYPES } from '../../model/file-names.js';
import type { BodyPart, SpooledBody } from '../../model/rows.js';
import { discard, store } from '../body-store.js';
import { typeOfPart } from '../media-types.js';
import { inPart, isArchiveBomb, malformedBody, overLimit } from '../refusals.js';
import { filesOfForm, filesOfZip, type BundledFile } from './bundles.js';

interface Arrival {
  contentType: string | undefined;
  digest?: boolean;
  /** As many as were sent. */
  packedBytes: number;
}

/** Unpacks a zip or a form once, so that its parts can be read by position, and a form's boundary is forgotten. */
export async function spoolParts(bundle: SpooledBody, arrival: Arrival, limits: Limits): Promise<SpooledBody> {
  const unpacker = new Unpacker(bundle.charset, arrival.packedBytes, limits);
  const isForm = bundle.mediaType === BUNDLE_TYPES.form;
  const files = isForm ? filesOfForm(bundle, arrival.contentType!) : filesOfZip(bundle);
  const stored = await store(unpacker.all(files, isForm), arrival.digest);
  return withParts({ ...bundle, ...stored }, unpacker.parts);
}

export function withParts(body: SpooledBody, parts: BodyPart[]): SpooledBody {
  return { ...body, mediaType: parts[0]?.mediaType ?? MEDIA_TYPES.csv, parts };
}

class Unpacker {
  readonly parts: BodyPart[] = [];
  private files = 0;
  private kept = 0;
  private unpacked = 0;

  constructor(
    private readonly charset: string | undefined,
    private readonly packedBytes: number,
    private readonly limits: Limits,
  ) {}

  /** A form may hold a zip, and a zip no other. */
  async *all(files: AsyncIterable<BundledFile>, opensZips: boolean): AsyncGenerator<Uint8Array> {
    let found = false;
    for await (const file of files) {
      if (++this.files > this.limits.parts) throw overLimit('The body', 'parts', this.limits);
      const name = file.name.replace(/[\p{Cc}\p{Cs}]/gu, '\ufffd').slice(-500);
      try {
        if (name.endsWith('/') || isLitter(name)) for await (const _ of this.counted(file.bytes));
        else {
          found = true;
          yield* this.one({ ...file, name }, opensZips);
        }
      } catch (error) {
        throw inPart(name, error);
      }
    }
    if (!found) throw malformedBody('The zip or form holds no file of rows.', 'Put the part files in it.');
  }

  private async *one({ name, statedType, bytes }: BundledFile, opensZips: boolean): AsyncGenerator<Uint8Array> {
    const mediaType = typeOfPart(name, statedType);
    const content = this.counted(isGzipped(name) ? gunzip(bytes) : bytes);
    if (mediaType === BUNDLE_TYPES.zip && opensZips) {
      const zip = { mediaType, charset: undefined, ...(await store(content)) };
      try {
        yield* this.all(filesOfZip(zip), false);
        return;
      } finally {
        await discard(zip);
      }
    }
    const start = this.kept;
    const isRows = Object.values<string | undefined>(MEDIA_TYPES).includes(mediaType);
    for await (const piece of content) {
      if (piece.length > 0 && !isRows) throw unknownFormat();
      this.kept += piece.length;
      yield piece;
    }
    if (this.kept === start) return;
    this.parts.push({ name, mediaType: mediaType!, charset: this.charset, start, size: this.kept - start });
  }

  /** The limits are for all parts together. */
  private async *counted(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const { limits } = this;
    for await (const piece of bytes) {
      this.unpacked += piece.length;
      if (this.unpacked > limits.bodyBytes) throw overLimit('The body', 'bodyBytes', limits);
      if (isArchiveBomb(this.packedBytes, this.unpacked, limits)) throw overLimit('The body', 'unpackRatio', limits);
      yield piece;
    }
  }
}

async function* gunzip(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const output = createGunzip({ chunkSize: 2 ** 16 });
  try {
    yield* pipeline(bytes, output, () => undefined) as AsyncIterable<Buffer>;
  } catch (error) {
    if (error instanceof DimkeeperError) throw error;
    if (output.bytesWritten === 0 && (error as NodeJS.ErrnoException).code === 'Z_BUF_ERROR') return;
    throw malformedBody('It is not a whole gzip stream.', 'Compress it again, or take .gz off its name.', error);
  }
}

function unknownFormat(): DimkeeperError {
  return new DimkeeperError('unsupported_media_type', {
    detail: 'Its name does not tell a format of rows.',
    hint: `Leave it out, or end its name in one of ${Object.keys(MEDIA_TYPES).join(', ')}, with or without .gz.`,
  });
}
