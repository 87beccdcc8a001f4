import type { MemberVersion, SurrogateKey } from '../model/version.js';
import { readDimension } from '../persistence/catalogue/dimension-rows.js';
import type { Sql } from '../persistence/database.js';
import { changesOfMember, type MemberChangeRecord, shownChanges } from '../persistence/feeds/changes.js';
import { batchesAfter } from '../persistence/feeds/past.js';
import type { Layout } from '../persistence/table/layout.js';
import { type BatchReference, batchReferences } from './batch-references.js';

/** The batches that wrote a version. A lookup's placeholder was inserted by none. */
export interface Provenance {
  inserted: BatchReference | null;
  /** Oldest first, each with the columns that it changed. */
  updated: (BatchReference & { changed: string[] })[];
  /** Null where it stands, or where no batch retired it. */
  retiredBy: BatchReference | null;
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
  const references = await batchReferences(sql, [firstBatch ?? 0, ...changes.map(({ batch }) => batch)]);
  const later = layout.past && (await batchesAfter(sql, layout.dimension, layout.past, [...references.keys()]));
  for (const [id, reference] of references) if (later?.reverted.has(id)) reference.status = 'applied';
  const first = references.get(firstBatch ?? 0) ?? null;
  const found = new Map<SurrogateKey, Provenance>(
    versions.map(({ surrogateKey }) => [surrogateKey, { inserted: first, updated: [], retiredBy: null }]),
  );
  for (const { batch, surrogateKey, op, changed } of changes) {
    if (later?.applied.has(batch)) continue;
    const [provenance, reference] = [found.get(surrogateKey)!, references.get(batch) ?? null];
    if (op === 'retire') provenance.retiredBy = reference;
    if (op === 'insert') provenance.inserted = reference;
    else if (reference)
      provenance.updated.push({ ...reference, changed: shownChanges({ op, changed }).map(([name]) => name) });
  }
  return found;
}
