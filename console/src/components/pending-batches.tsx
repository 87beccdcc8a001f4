import { useEffect, useRef } from 'react';
import { isPending, POLL_INTERVAL, progressOf, WATCH_INTERVAL } from '../api/batches';
import type { Batch, Page } from '../api/types';
import { refresh, useResource } from '../api/use-resource';
import { batchPath, dimensionUrl } from '../navigation/paths';
import { Link } from '../navigation/router';
import { ProgressBar } from './action-status';
import { useDimension } from './dimension-context';

const SHOWN = 5;

export const watchBatches = ({ items }: Page<Batch>): number =>
  items.some(isPending) ? POLL_INTERVAL : WATCH_INTERVAL;

/** The dimension's newest batches that have not ended, whoever sent them. Once a newer one has, the page is read again. */
export function PendingBatches() {
  const url = dimensionUrl(useDimension().name, 'batches', { limit: SHOWN });
  const batches = useResource<Page<Batch>>(url, { again: watchBatches }).data?.items;
  const pending = batches?.filter(isPending) ?? [];
  const lastRead = useRef<string>(undefined);
  useEffect(() => {
    if (!batches) return;
    const ended = batches.flatMap((batch) => (isPending(batch) ? [] : batch.id)).join();
    lastRead.current ??= ended;
    // A dialog's form starts from what the page shows, and would lose what is typed.
    if (ended === lastRead.current || batches.some(isPending) || document.querySelector('dialog[open]')) return;
    lastRead.current = ended;
    refresh();
  }, [batches]);

  return pending.toReversed().map((batch) => (
    <div key={batch.id} className="notice pending">
      <ProgressBar {...progressOf(batch)} />
      <Link to={batchPath(batch.id!)}>Open batch {batch.id}</Link>
    </div>
  ));
}
