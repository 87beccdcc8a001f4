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

/** The dimension's newest batches that have not ended, whoever sent them. When all have, the page is read again. */
export function PendingBatches() {
  const url = dimensionUrl(useDimension().name, 'batches', { limit: SHOWN });
  const pending = useResource<Page<Batch>>(url, { again: watchBatches }).data?.items.filter(isPending) ?? [];
  const isBusy = pending.length > 0;
  const wasBusy = useRef(false);
  useEffect(() => {
    if (wasBusy.current && !isBusy) refresh();
    wasBusy.current = isBusy;
  }, [isBusy]);

  return pending.toReversed().map((batch) => (
    <div key={batch.id} className="notice pending">
      <ProgressBar {...progressOf(batch)} />
      <Link to={batchPath(batch.id!)}>Open batch {batch.id}</Link>
    </div>
  ));
}
