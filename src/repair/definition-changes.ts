import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { checkDefinition } from '../definition/check-definition.js';
import { register } from '../definition/registration.js';
import type { Dimension } from '../domain/definition.js';
import { DimkeeperError } from '../domain/errors.js';
import type { Json } from '../domain/json.js';
import { lockDimension } from '../persistence/catalogue/dimension-rows.js';
import { Database } from '../persistence/database.js';
import { writeOrRehearse } from '../persistence/rehearse.js';
import { definitionsOf } from '../persistence/repair/registration-checks.js';
import { differences } from './changing/differences.js';

export const PUT_OUTCOMES = ['created', 'changed', 'unchanged'] as const;

export interface PutOptions {
  dryRun?: boolean;
  /** Allows a seal, which is made only where the change needs one. */
  seal?: boolean;
}

export interface PutResult {
  dimension: Dimension;
  outcome: (typeof PUT_OUTCOMES)[number];
  /** The statements that made or altered the table and its views. */
  ddl: string[];
  /** How the definition differs from the one before, in words. */
  changes: string[];
  sealed: boolean;
}

@Injectable()
export class DefinitionChanges {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  /** Registers a dimension, or changes its definition. `sent` is what `parseDefinition` gives. */
  put(name: string, sent: Json, options: PutOptions = {}): Promise<PutResult> {
    return writeOrRehearse(this.database, options.dryRun, async (transaction) => {
      const standing = (await definitionsOf(transaction, [name])).get(name);
      const { distribution } = standing?.table ?? this.settings;
      const definition = checkDefinition(name, sent, distribution);
      const made = standing ? null : await register(transaction, name, definition);
      if (made) return { ...made, outcome: 'created', changes: [], sealed: false };

      const dimension = await lockDimension(transaction, name);
      const [first] = differences(dimension.definition, definition);
      if (!first) return { dimension, outcome: 'unchanged', ddl: [], changes: [], sealed: false };
      throw new DimkeeperError('incompatible_definition', { detail: `${first.what}.`, hint: 'Keep it as it is.' });
    });
  }
}
