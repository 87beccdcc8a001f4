import type { Definition } from '../model/definition.js';
import type { Seal } from '../model/log.js';
import { LINK_ROLES, type MemberId } from '../model/version.js';
import { rewriteScopes, standingSnapshots } from '../persistence/catalogue/batch-rows.js';
import { renameInRevisions, saveRevision, saveState } from '../persistence/catalogue/dimension-rows.js';
import { findErasures, setErasedAttributes } from '../persistence/catalogue/erasure-rows.js';
import { convertInChanges, renameInChanges } from '../persistence/feeds/changes.js';
import { allRecords, hasUnmarkedPartialRows } from '../persistence/log/all-members.js';
import { forgetEntries, LogWriter } from '../persistence/log/write-log.js';
import { dropCheckpoints, saveSeals } from '../persistence/log/write-members.js';
import { addedColumns, alterDdl, holdViewDdl, retypesColumns } from '../persistence/table/alter-ddl.js';
import { unknownVersion } from '../persistence/table/ddl.js';
import { Exclusive, failOlderBackups } from '../persistence/table/exclusive.js';
import { unknownRows } from '../persistence/table/table-checks.js';
import { updateOf, updateVersions } from '../persistence/table/write-versions.js';
import { historyOf } from '../processing/history.js';
import { planOf } from '../processing/plan.js';
import { revise } from '../processing/revise.js';
import { Snapshots } from '../processing/snapshots.js';
import { enforceErasures } from '../repair/erase-member.js';
import type { Workspace } from '../writing/workspace.js';
import { Reshaping } from './reshaping.js';

/** Moves a dimension to its next definition. No version's key or interval changes. */
export async function evolve(old: Workspace, definition: Definition, sealed: boolean, lockSeconds: number) {
  const { transaction, dimension } = old;
  const next = old.redefined(definition);
  const reshaping = new Reshaping(dimension.definition, definition);
  // All that leaves the table alone comes first, since lookups wait from the first ALTER on.
  const marksPartialRows = reshaping.origins.includes(null) && (await hasUnmarkedPartialRows(transaction, old.layout));
  if (reshaping.rewritesStores || marksPartialRows) await rewriteStores(old, reshaping);
  await dropCheckpoints(transaction, old.layout);
  await rewriteScopes(transaction, dimension, (scope) => reshaping.scope(scope));
  await renameInChanges(transaction, old.layout, reshaping.renames);
  await convertInChanges(transaction, old.layout, reshaping.pastConverts);
  await renameInRevisions(transaction, dimension, reshaping.renames);
  await renameInErasures(old, reshaping.renames);

  const ddl = await alterDdl(transaction, old.layout, next.layout, reshaping.columnOrigins);
  const exclusive = new Exclusive(transaction, lockSeconds);
  const spoilsBackups =
    !old.dryRun && (reshaping.renames.size > 0 || retypesColumns(old.layout, next.layout, reshaping.columnOrigins));
  if (spoilsBackups) await exclusive.outlastBackups();
  if (ddl.length > 0) await exclusive.run([old.layout.table], [...holdViewDdl(old.layout), ...ddl]);
  const refolds =
    reshaping.changesValues ||
    LINK_ROLES.some((link) => dimension.definition.columns[link] !== definition.columns[link]);
  if (refolds) await refold(next);
  const whole = (await updateUnknownRow(next)) || refolds || ddl.length > 0;
  await saveRevision(
    transaction,
    next.dimension,
    sealed,
    addedColumns(old.layout, next.layout, reshaping.columnOrigins),
  );
  await saveState(transaction, next.dimension, { whole });
  if (spoilsBackups) await failOlderBackups(transaction);
  return { next, ddl };
}

async function rewriteStores({ transaction, layout }: Workspace, reshaping: Reshaping): Promise<void> {
  const log = new LogWriter(layout);
  for await (const records of allRecords(transaction, layout)) {
    const seals: [MemberId, Seal][] = [];
    for (const { member, key, entries, seal } of records) {
      for (const entry of entries)
        log.add(member, key, { ...entry, rows: entry.rows?.map((row) => reshaping.row(row)) ?? null });
      if (seal) seals.push([member, reshaping.seal(seal)]);
    }
    const members = records.map(({ member }) => member);
    await forgetEntries(transaction, layout, members);
    await Promise.all([log.flush(transaction), saveSeals(transaction, layout, seals)]);
  }
}

async function renameInErasures(workspace: Workspace, renames: ReadonlyMap<string, string>): Promise<void> {
  if (renames.size === 0) return;
  for (const { id, member, attributes } of await findErasures(workspace.transaction, workspace.dimension)) {
    if (!attributes?.some((name) => renames.has(name))) continue;
    const renamed = attributes.map((name) => renames.get(name) ?? name);
    await setErasedAttributes(workspace.transaction, id, renamed);
    await enforceErasures(workspace, member);
  }
}

/** Fills what only the engine can compute. Facts see no difference, so it is no batch and sets no audit column. */
async function refold({ transaction, dimension, layout, rules }: Workspace): Promise<void> {
  const snapshots = new Snapshots(await standingSnapshots(transaction, dimension));
  for await (const records of allRecords(transaction, layout)) {
    const plans = records.map((record) => planOf(record, historyOf(record, snapshots, rules), rules));
    // A member whose intervals were edited by hand is left for `verify` to report.
    const sound = plans.filter(
      ({ outcome, kept }) => (outcome === 'unchanged' || outcome === 'overwritten') && !kept.includes(null),
    );
    const revised = sound.flatMap((plan) => revise(plan, rules, String).updates);
    const updates = revised.map(([before, after]) => updateOf(layout, before, after));
    await updateVersions(transaction, layout, updates, null);
  }
}

/** Gives whether it has changed. */
async function updateUnknownRow({ transaction, layout }: Workspace): Promise<boolean> {
  const [wanted, [row]] = [unknownVersion(layout), await unknownRows(transaction, layout)];
  const updates = wanted && row ? [updateOf(layout, row, wanted)] : [];
  await updateVersions(transaction, layout, updates, null);
  return updates.some(({ changed }) => changed.length > 0);
}
