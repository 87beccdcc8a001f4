import type { SurrogateKey } from '../model/version.js';
import type { DurableClaim } from '../persistence/table/import-stage.js';
import type { ImportedRow } from './imported-row.js';

/**
 * The durable keys that a member's rows state or, where they state none, the one that it was `given`. A row without a
 * business key claims none, since it may be a version of any member.
 */
export function durableClaims(rows: readonly ImportedRow[], given: SurrogateKey): DurableClaim[] {
  if (rows[0]!.key.every((part) => part === null)) return [];
  const stated = rows.filter(({ durableKey }) => durableKey !== null);
  const claiming = stated.length > 0 ? stated : rows.filter(({ surrogateKey }) => surrogateKey === given);
  const claims = new Map<SurrogateKey, DurableClaim>();
  for (const { durableKey, member, row, line } of claiming.toSorted((a, b) => b.row - a.row)) {
    claims.set(durableKey ?? given, { durableKey: durableKey ?? given, member, row, line });
  }
  return [...claims.values()];
}
