import { Injectable } from '@nestjs/common';
import type { Limits } from '../config/limits.js';
import { Settings } from '../config/settings.js';
import { checkDefinition } from '../definition/check-definition.js';
import { checkReferences, checkReferencesReached } from '../definition/references.js';
import { checkSequenceReached, register, unregister } from '../definition/registration.js';
import type { Definition, Dimension } from '../model/definition.js';
import { DimkeeperError, invalidRequest } from '../model/errors.js';
import type { Reach } from '../model/reach.js';
import { definitionsOf, readDimension } from '../persistence/catalogue/dimension-rows.js';
import { sqlState } from '../persistence/connections/database-errors.js';
import { Database } from '../persistence/database.js';
import { visitShardsInTurn } from '../persistence/table/relations.js';
import { sealAll } from '../repair/seal-members.js';
import type { Workspace } from '../writing/workspace.js';
import { Writing } from '../writing/writing.service.js';
import { differences, type Difference } from './differences.js';
import { evolve } from './evolve.js';

export const PUT_OUTCOMES = ['created', 'changed', 'unchanged'] as const;

export interface PutOptions {
  dryRun?: boolean | undefined;
  /** Allows a seal, which is made only where the change needs one. */
  seal?: boolean | undefined;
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

function unchanged(dimension: Dimension): PutResult {
  return { dimension, outcome: 'unchanged', ddl: [], changes: [], sealed: false };
}

@Injectable()
export class DefinitionChanges {
  constructor(
    private readonly database: Database,
    private readonly writing: Writing,
    private readonly settings: Settings,
  ) {}

  /** Registers a dimension, or changes its definition. `sent` is what `parseDefinition` gives. */
  async put(name: string, sent: unknown, reach: Reach, options: PutOptions = {}): Promise<PutResult> {
    const standing = name.includes('\0') ? undefined : (await definitionsOf(this.database, [name])).get(name);
    const definition = checkDefinition(name, sent, (standing?.table ?? this.settings).distribution);
    checkReferencesReached(definition, standing, reach);
    checkSequenceReached(definition, standing, reach);
    if (!standing) {
      const made = await this.writing.create(options, (sql) => register(sql, name, definition));
      if (made) return { ...made, outcome: 'created', changes: [], sealed: false };
    }
    // A pipeline that sends its definition before every load need not wait for the one that is running.
    const dimension = await readDimension(this.database, name);
    if (differences(dimension.definition, definition).length === 0) return unchanged(dimension);
    return this.writing
      .run(name, options, (workspace) => change(workspace, definition, options, this.settings.limits))
      .catch(explainObstacle);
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

async function change(
  workspace: Workspace,
  definition: Definition,
  options: PutOptions,
  limits: Limits,
): Promise<PutResult> {
  const { transaction, dimension } = workspace;
  const found = differences(dimension.definition, definition);
  if (found.length === 0) return unchanged(dimension);
  const impossible = found.filter((difference) => difference.cost === 'incompatible');
  if (impossible[0])
    throw new DimkeeperError('incompatible_definition', { detail: listed(impossible), hint: impossible[0].hint });
  await checkReferences(transaction, dimension.name, definition);
  if (workspace.layout.sharded) await visitShardsInTurn(transaction);

  const sealing = dimension.hasMembers ? found.filter(({ cost }) => cost === 'seal') : [];
  if (sealing.length > 0 && !options.seal) {
    throw new DimkeeperError('seal_required', {
      detail: `${listed(sealing)} That would rewrite the past.`,
      hint: 'Send it with seal=true. History is then frozen, its batches can no longer be reverted, and the new rule holds from the next one on.',
    });
  }
  const sealed = sealing.length > 0;
  if (sealed) await sealAll(workspace);
  const { next, ddl } = await evolve(workspace, definition, sealed, limits.lockSeconds);
  return { dimension: next.dimension, outcome: 'changed', ddl, changes: found.map(({ what }) => what), sealed };
}

const listed = (found: Difference[]) => `${found.map(({ what }) => what).join('; ')}.`;

/** A value that does not fit, a column of the user's in the way, or a foreign key that the new type would break. */
const OBSTACLES = /^(22|42701|42804)/;

function explainObstacle(error: unknown): never {
  if (error instanceof DimkeeperError && error.code === 'in_use')
    throw new DimkeeperError('incompatible_definition', error.details);
  if (!OBSTACLES.test(sqlState(error) ?? '') || error instanceof DimkeeperError) throw error;
  throw new DimkeeperError('incompatible_definition', {
    detail: `The database says: ${(error as Error).message}.`,
    hint: 'Nothing was changed. Remove what is in the way, or give the attribute another name or type.',
  });
}
