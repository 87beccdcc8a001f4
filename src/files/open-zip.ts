import { Readable } from 'node:stream';
import yauzl from 'yauzl';
import type { SpooledBody } from '../model/rows.js';
import { readBytes } from './body-content.js';

class BodyReader extends yauzl.RandomAccessReader {
  constructor(private readonly body: SpooledBody) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(readBytes(this.body, start, end), { objectMode: false });
  }
}

export function openZip(body: SpooledBody): Promise<yauzl.ZipFile> {
  return yauzl.fromRandomAccessReaderPromise(new BodyReader(body), body.size, { autoClose: false });
}
