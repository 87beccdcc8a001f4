import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { Admission } from '../definition/admission.js';
import { register, unregister } from '../definition/registration.js';
import { invalidRequest } from '../model/errors.js';
import type { Reach } from '../model/reach.js';
import { lastApplied } from '../persistence/catalogue/batch-rows.js';
import { readDimension } from '../persistence/catalogue/dimension-rows.js';
import { Database } from '../persistence/database.js';
import { Layout } from '../persistence/table/layout.js';
import { storedBytes } from '../persistence/table/upkeep.js';
import { checkLastBatch } from '../writing/precondition.js';
import { Writing } from '../writing/writing.service.js';
import { explainObstacle, job, type PutOptions, type PutResult, unchanged } from './change-definition.js';
import { differences } from './differences.js';

@Injectable()
export class DefinitionChanges {
  constructor(
    private readonly database: Database,
    private readonly writing: Writing,
    private readonly settings: Settings,
    private readonly admission: Admission,
  ) {}

  /** Registers a dimension, or changes its definition. `sent` is what `parseDefinition` gives. */
  async put(name: string, sent: unknown, reach: Reach, options: PutOptions = {}): Promise<PutResult> {
    if (options.seal && options.rebuild) {
      throw invalidRequest(
        'A change cannot both seal the history and rebuild it.',
        'Send rebuild=true to apply the new rules to the past, or seal=true to keep the past as it is.',
      );
    }
    const standing = await this.admission.standing(name);
    const definition = await this.admission.admit(name, sent, reach, standing);
    if (!standing) {
      checkLastBatch(name, '0', options);
      const made = await this.writing.create(options, (sql) => register(sql, name, definition));
      const lastBatch = options.dryRun ? '0' : undefined;
      if (made) return { ...made, outcome: 'created', changes: [], sealed: false, lastBatch };
    }
    // A pipeline that sends its definition before every load need not wait for the one that is running.
    const dimension = await readDimension(this.database, name);
    if (options.ifLastBatch === undefined && differences(dimension.definition, definition).length === 0) {
      const lastBatch = options.dryRun ? await lastApplied(this.database, dimension) : undefined;
      return { ...unchanged(dimension), lastBatch };
    }
    const size = options.rebuild ? await storedBytes(this.database, new Layout(dimension)) : 0;
    const request = { definition, options, lockSeconds: this.settings.limits.lockSeconds, storedBytes: size };
    // Some obstacles are only known for what they are once the transaction has ended.
    return this.writing.runJob([name], options, job, request).catch(explainObstacle);
  }

  /** Drops the table, its views and all that is stored for it. */
  async remove(name: string, confirm: string | undefined, reach: Reach): Promise<void> {
    if (confirm !== name) {
      throw invalidRequest(
        'Deleting a dimension drops its table and its whole history, and cannot be undone.',
        `To go ahead, repeat its name: confirm=${name}.`,
      );
    }
    await this.writing.run(name, {}, ({ transaction, dimension }) =>
      unregister(transaction, dimension, reach, this.settings.limits.lockSeconds),
    );
  }
}
