import { Injectable } from '@nestjs/common';
import { Limits } from '../config/limits.js';
import type { BatchSummary } from '../model/batch.js';
import { DimkeeperError, invalidRequest, type Warning } from '../model/errors.js';
import { memberId } from '../model/member-id.js';
import type { Merge } from '../model/merge.js';
import {
  areIds,
  type CursorPage,
  decodeCursor,
  encodeCursor,
  mapPage,
  pageOf,
  type PageRequest,
  pageSize,
} from '../model/page.js';
import type { BusinessKey } from '../model/value.js';
import type { MemberId } from '../model/version.js';
import { takeTicketBriefly } from '../persistence/catalogue/batch-rows.js';
import { whileDefined } from '../persistence/catalogue/dimension-rows.js';
import { Database } from '../persistence/database.js';
import { findMerges, linkedKeys, mergesAround } from '../persistence/merges/links.js';
import { openForMerges } from '../persistence/merges/merge-stores.js';
import { Shares } from '../persistence/shares.js';
import { Layout } from '../persistence/table/layout.js';
import { type Conflict, Merges } from '../processing/merging.js';
import { showTime } from '../time/time.js';
import type { JsonObject } from '../values/json.js';
import { formatKey, showKey } from '../values/show-value.js';
import { checkPrecondition } from '../writing/precondition.js';
import { newBatch, runBatch, summaryOf } from '../writing/run-batch.js';
import type { Workspace } from '../writing/workspace.js';
import { Writing } from '../writing/writing.service.js';
import { keyNamed } from './key-named.js';
import { readSentMerges, type SentMerge } from './read-merges.js';
import { relink } from './relink.js';
import type { RevertOptions } from './reverts.service.js';

export interface ShownMerge {
  batch: string;
  key: JsonObject;
  into: JsonObject;
  at: string;
  rename: boolean;
}

const NO_KEYS_VIEW: Warning = {
  code: 'view_not_made',
  message:
    'The view <table>_keys is left out, since its name is taken, or a key column is named valid_from or valid_to. Lookups follow merges all the same.',
};

const CONFLICTS: Record<Conflict['kind'], string> = {
  mergedAway: 'a member is merged away only once',
  renamedTo: 'a member is the new key of only one rename',
  cycle: 'that would close a cycle',
};

@Injectable()
export class MergesService {
  constructor(
    private readonly database: Database,
    private readonly writing: Writing,
    private readonly shares: Shares,
    private readonly limits: Limits,
  ) {}

  /** Applies them all as one batch, or none. */
  async merge(
    name: string,
    sent: readonly SentMerge[],
    { dryRun, label, sentBy, ifLastBatch }: RevertOptions,
  ): Promise<BatchSummary> {
    const { limits } = this;
    if (sent.length === 0)
      throw invalidRequest('`merges` is empty.', 'Send at least one, as in { "key": "C1", "into": "C2" }.');
    if (sent.length > limits.merges) {
      const detail = `The call has ${sent.length} merges, which is over the limit of ${limits.merges.toLocaleString('en-US')} (merges).`;
      throw new DimkeeperError('limit_exceeded', { detail, hint: 'Split it.' });
    }
    return this.writing.run(name, { dryRun }, async (workspace) => {
      const { transaction, dimension, layout } = workspace;
      await checkPrecondition(workspace, { ifLastBatch });
      const batch = newBatch(await takeTicketBriefly(transaction, dimension), 'merge', {
        label: label ?? null,
        sentBy,
      });
      const { merges, keys } = readSentMerges(dimension, sent, batch);
      batch.counts.rows.received = merges.length;
      const apply = async () => {
        const standing = dimension.merged ? await mergesAround(transaction, layout, merges) : [];
        const after = await withMerges(workspace, standing, merges, keys, limits.mergeChain);
        if (!dimension.merged && !(await openForMerges(transaction, layout, limits.lockSeconds)))
          batch.warnings.push(NO_KEYS_VIEW);
        return relink(workspace, batch, { before: new Merges(standing), after, keys });
      };
      return summaryOf(await runBatch(workspace, batch, { apply }));
    });
  }

  /** Those that stand, oldest first. With a `key`, only those that name it on either side. */
  list(name: string, key: unknown, { limit, after }: PageRequest): Promise<CursorPage<ShownMerge>> {
    const size = pageSize(limit);
    const place = after === undefined ? undefined : decodeCursor<[string, string]>('merges', after, areIds(2));
    return this.shares.short(name, () =>
      whileDefined(this.database, name, async (dimension) => {
        const layout = new Layout(dimension);
        const member = key === undefined ? undefined : memberId(dimension.salt, keyNamed(dimension, key));
        const found = await findMerges(this.database, layout, { member, after: place, limit: size + 1 });
        const keys = await linkedKeys(
          this.database,
          layout,
          found.flatMap((merge) => [merge.member, merge.into]),
        );
        const shown = (each: MemberId) => showKey(dimension.definition, keys.get(each)!);
        return mapPage(
          pageOf(found, size, ({ batch, n }) => encodeCursor('merges', [String(batch), String(n)])),
          (merge) => ({
            batch: String(merge.batch),
            key: shown(merge.member),
            into: shown(merge.into),
            at: showTime(merge.at),
            rename: merge.rename,
          }),
        );
      }),
    );
  }
}

/** The standing merges with the new ones, unless one of those cannot stand. */
async function withMerges(
  { transaction, layout, dimension }: Workspace,
  standing: readonly Merge[],
  merges: readonly Merge[],
  keys: ReadonlyMap<MemberId, BusinessKey>,
  longestChain: number,
): Promise<Merges> {
  const describe = async (merge: Merge) => {
    const stored = await linkedKeys(transaction, layout, [merge.member, merge.into]);
    const [key, into] = [merge.member, merge.into].map((member) =>
      formatKey(dimension.definition, keys.get(member) ?? stored.get(member)!),
    );
    const place = merges.includes(merge) ? `merges[${merge.n}]` : `batch ${merge.batch}`;
    return `${key} into ${into} (${place})`;
  };
  const all = new Merges(standing);
  for (const merge of merges) {
    const conflict = all.conflictOf(merge);
    if (!conflict) {
      all.add(merge);
      continue;
    }
    const other =
      merge.member === merge.into
        ? 'It names one member twice'
        : `The merge of ${await describe(conflict.other)} is in its way`;
    throw new DimkeeperError('merge_conflict', {
      detail: `The merge of ${await describe(merge)} cannot stand: ${CONFLICTS[conflict.kind]}. ${other}.`,
      hint: 'Nothing was changed. Leave one of them out, or revert the batch of the one that stands.',
    });
  }
  const first = all.startOfChainOver(longestChain);
  if (!first) return all;
  throw new DimkeeperError('limit_exceeded', {
    detail: `The merge of ${await describe(first)} would start a chain that is over the limit of ${longestChain} merges (mergeChain).`,
    hint: 'Nothing was changed. Merge each member straight into its survivor.',
  });
}
