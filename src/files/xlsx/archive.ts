import { crc32 } from 'node:zlib';
import type yauzl from 'yauzl';
import type { Limits } from '../../config/limits.js';
import { DimkeeperError } from '../../model/errors.js';
import type { SpooledBody } from '../../model/rows.js';
import { readRange } from '../body-content.js';
import { oldWorkbook } from '../media-types.js';
import { openZip } from '../open-zip.js';
import { isArchiveBomb, malformedBody, overLimit } from '../refusals.js';

/** How an .xls file starts, and an .xlsx file that has a password. */
const COMPOUND_FILE = Buffer.from('d0cf11e0', 'hex');
const MOST_PARTS = 20_000;

/** The zip file that holds a workbook's parts. */
export class Archive {
  private reservedBytes = 0;

  private constructor(
    private readonly zip: yauzl.ZipFile,
    private readonly entries: ReadonlyMap<string, yauzl.Entry>,
    readonly limits: Limits,
  ) {}

  static async open(body: SpooledBody, limits: Limits): Promise<Archive> {
    if (COMPOUND_FILE.equals(await readRange(body, 0, COMPOUND_FILE.length))) throw oldWorkbook();
    try {
      const zip = await openZip(body);
      if (zip.entryCount > MOST_PARTS) throw damagedWorkbook(`it has more than ${MOST_PARTS} parts`);
      const entries = new Map<string, yauzl.Entry>();
      for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
      return new Archive(zip, entries, limits);
    } catch (error) {
      throw asDamage(error, 'it is not a whole zip file');
    }
  }

  /** Counts a part towards the limits by its stated size, to which unpacking then holds it. */
  part(path: string): Part {
    const entry = this.entries.get(path.toLowerCase());
    if (!entry) throw damagedWorkbook(`it has no part ${JSON.stringify(path.slice(0, 100))}`);
    this.reservedBytes += entry.uncompressedSize;
    if (this.reservedBytes > this.limits.workbookBytes) throw overLimit('The workbook', 'workbookBytes', this.limits);
    if (isArchiveBomb(this.zip.fileSize, this.reservedBytes, this.limits)) {
      throw overLimit('The workbook', 'unpackRatio', this.limits);
    }
    return { path, limits: this.limits, bytes: () => this.unpack(entry) };
  }

  private async *unpack(entry: yauzl.Entry): AsyncGenerator<Uint8Array> {
    let checksum = 0;
    for await (const bytes of (await this.zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(bytes, checksum);
      yield bytes;
    }
    if (checksum !== entry.crc32) throw damagedWorkbook(`${entry.fileName} fails its checksum`);
  }
}

export interface Part {
  path: string;
  limits: Limits;
  bytes(): AsyncIterable<Uint8Array>;
}

export function damagedWorkbook(reason: string, cause?: unknown): DimkeeperError {
  return malformedBody(
    `The workbook cannot be read: ${reason}.`,
    'Save it again as .xlsx and send all of it, as binary (with curl, --data-binary). Check the Content-Type too.',
    cause,
  );
}

export function asDamage(error: unknown, reason: string): DimkeeperError {
  return error instanceof DimkeeperError ? error : damagedWorkbook(reason, error);
}
