import { progressOf } from '../../api/batches';
import { request } from '../../api/request';
import type { Batch } from '../../api/types';
import { useAction } from '../../api/use-action';
import { refresh } from '../../api/use-resource';
import { ActionStatus, ProgressBar } from '../../components/action-status';
import { Offered } from '../../components/roles';
import { batchUrl } from '../../navigation/paths';

export function PendingBatch({ id, batch }: { id: string; batch: Batch }) {
  const cancelling = useAction<void>();
  const cancel = () =>
    cancelling.run('Cancelling', ({ signal }) =>
      request(batchUrl(id, 'cancel'), { method: 'POST', signal }).then(refresh),
    );
  return (
    <div className="rows">
      <ProgressBar {...progressOf(batch)} />
      <p className="muted">It goes on if you leave this page.</p>
      <ActionStatus action={cancelling} />
      <Offered to="write">
        <div className="actions">
          <button type="button" onClick={cancel}>
            Cancel the batch
          </button>
        </div>
      </Offered>
    </div>
  );
}
