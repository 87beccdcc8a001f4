import { Injectable } from '@nestjs/common';
import type { OutputFile } from '../../files/output/table-writer.js';
import { openScratchDescriptor } from '../../files/scratch-file.js';
import { Spill } from '../../files/spill.js';
import { readDimension } from '../../persistence/catalogue/dimension-rows.js';
import { Database } from '../../persistence/database.js';
import { Shares } from '../../persistence/shares.js';
import { Layout } from '../../persistence/table/layout.js';
import { storedBytes } from '../../persistence/table/upkeep.js';
import { Writing } from '../../writing/writing.service.js';
import { job, type PublishedFormat, type WrittenRows } from './write-rows.js';

/** So few rows are written sooner than a thread starts. */
const FEW_ROWS = 20_000;

export type PublishedRows = Omit<WrittenRows, 'size'> & { file: OutputFile };

@Injectable()
export class RowsService {
  constructor(
    private readonly database: Database,
    private readonly shares: Shares,
    private readonly writing: Writing,
  ) {}

  /** Each row of the table that has changed since the cursor, as it now stands. */
  async since(name: string, after: string | undefined, format: PublishedFormat): Promise<PublishedRows> {
    const layout = new Layout(await readDimension(this.database, name));
    const bytes = await storedBytes(this.database, layout);
    const fd = openScratchDescriptor();
    const content = new Spill(0, fd);
    const task = { name, after, format, fd, storedBytes: bytes };
    try {
      const { size, ...written } = await this.shares.long([name], async () => {
        const few = after === undefined ? null : await job.read({ ...task, mostRows: FEW_ROWS }, this.database);
        return few ?? (await this.writing.readFirst(job, task))!;
      });
      content.size = size;
      return { ...written, file: { mediaType: format, content } };
    } catch (error) {
      content.close();
      throw error;
    }
  }
}
