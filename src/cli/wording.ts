import { OUTCOMES, type BatchSummary, type Change } from '../model/batch.js';
import type { Reject } from '../model/errors.js';
import { cellText, tableOf, type Cells } from './table.js';
import { count } from './terminal.js';

export type Fields = Record<string, unknown>;

export function keyText(key: Fields | null): string {
  return Object.values(key ?? {})
    .map(cellText)
    .join(', ');
}

/** Midnight says nothing in a table. */
export function timeText(time: string | null): string {
  return time?.replace('T00:00:00Z', '') ?? '';
}

export function rejectCells({ row, file, line, column, code, message }: Reject): Cells {
  return Object.entries({ row, ...(file !== undefined && { file }), line, column, code, message });
}

/** One row for each column that changed. */
export function changeRows({ op, surrogateKey, key, changed = {} }: Change): Cells[] {
  const columns = Object.entries(changed).map(([column, { before, after }]) => ({ column, before, after }));
  return (columns.length > 0 ? columns : [{ column: null, before: null, after: null }]).map((column) =>
    Object.entries({ op, 'surrogate key': surrogateKey, key: keyText(key), ...column }),
  );
}

function nonZero(counts: [string, number][]): string {
  const told = counts.filter(([, n]) => n > 0).map(([name, n]) => count(n, name, name));
  return told.join(', ') || 'none';
}

export function memberCounts({ members }: BatchSummary): string {
  return nonZero(OUTCOMES.map((outcome) => [outcome, members[outcome]]));
}

function kindOf({ mode, source, asOf, reverts, rows }: BatchSummary): string {
  if (reverts) return `revert of batch ${reverts}`;
  // Each merge has a time of its own, so the batch's says nothing.
  if (mode === 'merge') return count(rows.received, 'merge');
  return `${mode}${source ? ` from ${source}` : ''} as of ${timeText(asOf)}`;
}

export function batchLines(batch: BatchSummary): string[] {
  const { id, dimension, status, mode, label, reverts, rows, versions, sample = [], lastBatch = '0' } = batch;
  const about = `${dimension}, ${kindOf(batch)}${label ? ` (${label})` : ''}`;
  const title = status === 'dryRun' ? `Dry run, nothing kept: ${about}` : `Batch ${id} ${status}: ${about}`;
  if (['queued', 'running', 'cancelled'].includes(status)) return [title];
  return [
    title,
    ...(reverts || ['rebuild', 'unseal', 'merge'].includes(mode)
      ? []
      : [`  rows      ${nonZero(Object.entries(rows))}`]),
    ...(batch.pulled?.to
      ? [`  pulled    ${timeText(batch.pulled.from) || 'all'} to ${timeText(batch.pulled.to)}`]
      : []),
    `  members   ${memberCounts(batch)}`,
    `  versions  ${nonZero(Object.entries(versions))}`,
    ...(lastBatch === '0' ? [] : [`  follows   batch ${lastBatch}`]),
    ...(sample.length > 0 ? ['', ...tableOf(sample.flatMap(changeRows))] : []),
  ];
}
