import type { RowReader } from '../../files/row-reader.js';
import type { BatchRecord } from '../../persistence/catalogue/batch-rows.js';
import type { Arrival } from '../../processing/arrival.js';
import type { Rejects } from '../../writing/rejects.js';
import type { Workspace } from '../../writing/workspace.js';
import type { LoadSettings } from '../load-request.js';

/** A batch that is being applied. */
export interface Load extends Workspace {
  batch: BatchRecord;
  settings: LoadSettings;
  arrival: Arrival;
  reader: RowReader;
  rejects: Rejects;
}
