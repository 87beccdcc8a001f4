import { checkReferences } from '../definition/references.js';
import type { BatchSummary, Precondition } from '../model/batch.js';
import type { Definition, Dimension } from '../model/definition.js';
import { DimkeeperError } from '../model/errors.js';
import { lastApplied } from '../persistence/catalogue/batch-rows.js';
import { sqlState } from '../persistence/connections/database-errors.js';
import { visitShardsInTurn } from '../persistence/table/relations.js';
import { wholeSealOf } from '../processing/sealing.js';
import { sealAll } from '../repair/seal-members.js';
import { checkPrecondition } from '../writing/precondition.js';
import type { WriteJob } from '../writing/threads/job.js';
import type { Workspace } from '../writing/workspace.js';
import { differences, type Difference } from './differences.js';
import { evolve } from './evolve.js';
import { rebuild } from './rebuild.js';

export const PUT_OUTCOMES = ['created', 'changed', 'unchanged'] as const;

export interface PutOptions extends Precondition {
  dryRun?: boolean | undefined;
  /** Allows a seal, which is made only where the change needs one. */
  seal?: boolean | undefined;
  /** Allows a rebuild, likewise. */
  rebuild?: boolean | undefined;
  sentBy?: string | null;
}

export interface PutResult {
  dimension: Dimension;
  outcome: (typeof PUT_OUTCOMES)[number];
  /** The statements that made or altered the table and its views. */
  ddl: string[];
  /** How the definition differs from the one before, in words. */
  changes: string[];
  sealed: boolean;
  /** The rebuild, where there was one. */
  batch?: BatchSummary;
  /** In a dry run, what to pass as `ifLastBatch`. */
  lastBatch?: string | undefined;
}

export function unchanged(dimension: Dimension): PutResult {
  return { dimension, outcome: 'unchanged', ddl: [], changes: [], sealed: false };
}

interface Request {
  definition: Definition;
  options: PutOptions;
  lockSeconds: number;
  storedBytes: number;
}

export const job: WriteJob<Request, PutResult> = {
  url: import.meta.url,
  async write(request, workspace) {
    const { transaction, dimension, dryRun } = workspace;
    await checkPrecondition(workspace, request.options);
    const result = await change(workspace, request).catch(explainObstacle);
    return dryRun ? { ...result, lastBatch: await lastApplied(transaction, dimension) } : result;
  },
};

async function change(workspace: Workspace, { definition, options, lockSeconds }: Request): Promise<PutResult> {
  const { transaction, dimension } = workspace;
  const found = differences(dimension.definition, definition);
  if (found.length === 0) return unchanged(dimension);
  const impossible = found.filter((difference) => difference.cost === 'incompatible');
  if (impossible[0])
    throw new DimkeeperError('incompatible_definition', { detail: listed(impossible), hint: impossible[0].hint });
  await checkReferences(transaction, dimension.name, definition);
  if (workspace.layout.sharded) await visitShardsInTurn(transaction);

  const way = wayFor(dimension.hasMembers ? found : [], options);
  const sealed = way === 'seal';
  const result: PutResult = { dimension, outcome: 'changed', ddl: [], changes: found.map(({ what }) => what), sealed };
  const moveOn = async () => {
    const { next, ddl } = await evolve(workspace, definition, sealed, lockSeconds);
    Object.assign(result, { dimension: next.dimension, ddl });
  };
  if (sealed) await sealAll(workspace, wholeSealOf);
  if (way === 'rebuild') result.batch = await rebuild(workspace, definition, options.sentBy ?? null, moveOn);
  else await moveOn();
  return result;
}

const SEALING =
  'History is then frozen, its batches can no longer be reverted, and the new rule holds from the next one on.';

/** What becomes of the past, or null where the differences leave it as it is. */
function wayFor(found: Difference[], options: PutOptions): 'seal' | 'rebuild' | null {
  const rewriting = found.filter(({ cost }) => cost !== 'free');
  if (rewriting.length === 0) return null;
  if (options.seal) return 'seal';
  const sealOnly = rewriting.filter(({ cost }) => cost === 'seal');
  if (options.rebuild && sealOnly.length === 0) return 'rebuild';
  if (options.rebuild) {
    throw new DimkeeperError('seal_required', {
      detail: `${listed(sealOnly)} A rebuild cannot apply that to the past, since it decides what is kept of a row.`,
      hint: `Rebuild without that change first, and then send it with seal=true. ${SEALING}`,
    });
  }
  const orRebuild = ' Or send it with rebuild=true, which applies the new rule to all that is not sealed.';
  throw new DimkeeperError('seal_required', {
    detail: `${listed(rewriting)} That would rewrite the past.`,
    hint: `Send it with seal=true. ${SEALING}${sealOnly.length === 0 ? orRebuild : ''}`,
  });
}

const listed = (found: Difference[]) => `${found.map(({ what }) => what).join('; ')}.`;

/** A value that does not fit, a column of the user's in the way, or a foreign key that the new type would break. */
const OBSTACLES = /^(22|42701|42804)/;

export function explainObstacle(error: unknown): never {
  if (error instanceof DimkeeperError && error.code === 'in_use')
    throw new DimkeeperError('incompatible_definition', error.details);
  if (!OBSTACLES.test(sqlState(error) ?? '') || error instanceof DimkeeperError) throw error;
  throw new DimkeeperError('incompatible_definition', {
    detail: `The database says: ${(error as Error).message}.`,
    hint: 'Nothing was changed. Remove what is in the way, or give the attribute another name or type.',
  });
}
