import type { BatchSummary } from '../model/batch.js';
import type { MemberVersion, SurrogateKey } from '../model/version.js';
import { findBatches } from '../persistence/catalogue/batch-rows.js';
import { readDimension } from '../persistence/catalogue/dimension-rows.js';
import type { Sql } from '../persistence/database.js';
import { changesOfMember, type MemberChangeRecord, shownChanges } from '../persistence/feeds/changes.js';
import { batchesAfter } from '../persistence/feeds/past.js';
import type { Layout } from '../persistence/table/layout.js';
import { showTime } from '../time/time.js';

export type BatchReference = Pick<BatchSummary, 'label' | 'mode' | 'status' | 'asOf' | 'acceptedAt'> & { id: string };

/** The batches that wrote a version. A lookup's placeholder was inserted by none. */
export interface Provenance {
  inserted: BatchReference | null;
  /** Oldest first, each with the columns that it changed. */
  updated: (BatchReference & { changed: string[] })[];
}

export async function provenanceOf(
  sql: Sql,
  layout: Layout,
  versions: MemberVersion[],
): Promise<Map<SurrogateKey, Provenance>> {
  if (versions.length === 0) return new Map();
  const { firstBatch } = await readDimension(sql, layout.dimension.name);
  const changes: MemberChangeRecord[] = [];
  for (const member of new Set(versions.map((version) => version.member))) {
    const keys = versions.filter((version) => version.member === member).map(({ surrogateKey }) => surrogateKey);
    changes.push(...(await changesOfMember(sql, layout, member, keys)));
  }
  const batches = await findBatches(sql, [...new Set([firstBatch ?? 0, ...changes.map(({ batch }) => batch)])]);
  const ids = batches.map(({ id }) => id);
  const later = layout.past && (await batchesAfter(sql, layout.dimension, layout.past, ids));
  const references = new Map(
    batches.map(({ id, label, mode, status, asOf, acceptedAt }) => [
      id,
      {
        id: String(id),
        label,
        mode,
        status: later?.reverted.has(id) ? 'applied' : status,
        asOf: showTime(asOf),
        acceptedAt: showTime(acceptedAt),
      },
    ]),
  );
  const first = references.get(firstBatch ?? 0) ?? null;
  const found = new Map<SurrogateKey, Provenance>(
    versions.map(({ surrogateKey }) => [surrogateKey, { inserted: first, updated: [] }]),
  );
  for (const { batch, surrogateKey, op, changed } of changes) {
    if (later?.applied.has(batch)) continue;
    const [provenance, reference] = [found.get(surrogateKey)!, references.get(batch) ?? null];
    if (op === 'insert') provenance.inserted = reference;
    else if (reference)
      provenance.updated.push({ ...reference, changed: shownChanges({ op, changed }).map(([name]) => name) });
  }
  return found;
}
