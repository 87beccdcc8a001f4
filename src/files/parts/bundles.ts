// The files in a zip or a form, one after the other. Each must be read to its end before the next is asked for.
import { setImmediate as breathe } from 'node:timers/promises';
import { MIMEType } from 'node:util';
import { crc32 } from 'node:zlib';
import busboy from 'busboy';
import type yauzl from 'yauzl';
import type { DimkeeperError } from '../../model/errors.js';
import type { SpooledBody } from '../../model/rows.js';
import { readBytes } from '../body-content.js';
import { openZip } from '../open-zip.js';
import { listNames, malformedBody } from '../refusals.js';

export interface BundledFile {
  name: string;
  statedType?: string;
  bytes: AsyncIterable<Uint8Array>;
}

export async function* filesOfZip(body: SpooledBody): AsyncGenerator<BundledFile> {
  try {
    const zip = await openZip(body);
    for await (const entry of zip.eachEntry()) yield { name: entry.fileName, bytes: unzip(zip, entry) };
  } catch (error) {
    throw damagedZip('The zip file is damaged, cut off or of another format.', error);
  }
}

async function* unzip(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Uint8Array> {
  let checksum = 0;
  try {
    for await (const bytes of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(bytes, checksum);
      yield bytes;
    }
  } catch (error) {
    throw damagedZip('It is damaged, has a password, or is packed by a method other than Deflate.', error);
  }
  if (checksum !== entry.crc32) throw damagedZip('It fails its checksum.');
}

function damagedZip(detail: string, cause?: unknown): DimkeeperError {
  const hint = 'Zip the files again without a password, and send all of it, as binary (with curl, --data-binary).';
  return malformedBody(detail, hint, cause);
}

/** For a form that has text fields too. */
export interface FormTexts {
  /** A longer one is cut. */
  mostBytes: number;
  /** Gives the refusal of one that is not wanted. One in a charset that the parser does not know has no value. */
  take: (name: string, value: string | undefined, followsFile: boolean) => DimkeeperError | undefined;
}

const NO_TEXTS: FormTexts = { mostBytes: 1, take: notAFile };

export async function* filesOfForm(
  body: SpooledBody,
  contentType: string,
  texts = NO_TEXTS,
): AsyncGenerator<BundledFile> {
  const form = new Form(body, contentType, texts);
  for (let file; (file = await form.next());) yield file;
}

/** Feeds the parser only when its output is wanted, so that small files do not pile up in memory. */
class Form {
  private readonly parser: busboy.Busboy;
  private readonly pieces: AsyncIterator<Uint8Array, void>;
  private readonly waiting: BundledFile[] = [];
  private readonly delimiter: Buffer;
  private tail = Buffer.from('\r\n');
  /** The parser passes over a part without a Content-Disposition, so the delimiters are counted here. */
  private unexplained = -1;
  private failure: DimkeeperError | undefined;
  private hasFile = false;

  constructor(body: SpooledBody, contentType: string, texts: FormTexts) {
    try {
      this.parser = busboy({
        headers: { 'content-type': contentType },
        preservePath: true,
        defParamCharset: 'utf8',
        // A file never makes the parser wait, as `feed` does that.
        fileHwm: 2 ** 30,
        limits: { fieldSize: texts.mostBytes },
      });
    } catch (error) {
      throw damagedForm('Content-Type names no boundary', error);
    }
    this.delimiter = Buffer.from(`\r\n--${new MIMEType(contentType).params.get('boundary')}`);
    this.pieces = readBytes(body);
    const fail = (error: unknown) => (this.failure ??= damagedForm('it is damaged or cut off', error));
    this.parser.on('error', fail);
    this.parser.on('field', (name, value) => {
      this.failure ??= texts.take(name ?? '', value, this.hasFile);
      this.unexplained--;
    });
    this.parser.on('file', (field, stream, { filename, mimeType }) => {
      const file = { pieces: [] as Buffer[], ended: false };
      stream.on('data', (bytes: Buffer) => file.pieces.push(bytes));
      stream.on('end', () => (file.ended = true)).on('error', fail);
      this.waiting.push({ name: filename ?? field ?? '', statedType: mimeType, bytes: this.bytesOf(file) });
      this.hasFile = true;
      this.unexplained--;
    });
  }

  async next(): Promise<BundledFile | undefined> {
    while (this.waiting.length === 0 && !this.parser.writableEnded) await this.feed();
    return this.waiting.shift();
  }

  private async *bytesOf(file: { pieces: Buffer[]; ended: boolean }): AsyncGenerator<Uint8Array> {
    for (;;) {
      while (file.pieces.length > 0) yield file.pieces.shift()!;
      if (file.ended) return;
      await this.feed();
    }
  }

  private async feed(): Promise<void> {
    if (this.parser.writableEnded) throw damagedForm('it is cut off');
    const { value: piece } = await this.pieces.next();
    if (piece) {
      this.countDelimiters(piece);
      this.parser.write(piece);
    } else this.parser.end();
    // The parser's streams pass on what they were given within this turn of the event loop.
    await breathe();
    if (this.failure) throw this.failure;
    if (!piece && this.unexplained > 0) throw damagedForm('a part has no "Content-Disposition: form-data"');
  }

  private countDelimiters(piece: Uint8Array): void {
    const bytes = Buffer.concat([this.tail, piece]);
    for (let at = -1; (at = bytes.indexOf(this.delimiter, at + 1)) >= 0;) this.unexplained++;
    this.tail = bytes.subarray(1 - this.delimiter.length);
  }
}

function notAFile(name: string): DimkeeperError {
  return malformedBody(
    `The form's field ${listNames([name])} is not a file.`,
    'Give each part a filename (with curl, -F file=@part-0.csv), and put parameters in the URL.',
  );
}

function damagedForm(reason: string, cause?: unknown): DimkeeperError {
  const hint = 'Let the HTTP client write the form and its Content-Type (with curl, -F file=@part-0.csv).';
  return malformedBody(`The form cannot be read: ${reason}.`, hint, cause);
}
