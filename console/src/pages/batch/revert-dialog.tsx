import { request } from '../../api/request';
import type { Batch } from '../../api/types';
import { useAction } from '../../api/use-action';
import { useResource } from '../../api/use-resource';
import { ActionStatus } from '../../components/action-status';
import { DryRun } from '../../components/changes-table';
import { Dialog } from '../../components/dialog';
import { Loaded } from '../../components/loaded';
import { batchPath, batchUrl } from '../../navigation/paths';
import { navigate } from '../../navigation/router';

const post = (url: string, { signal }: { signal: AbortSignal }) => request<Batch>(url, { method: 'POST', signal });

export function RevertDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const preview = useResource(batchUrl(id, 'revert', { dryRun: true }), { fetcher: post });
  const revert = useAction<void>();

  function confirm() {
    revert.run('Reverting', async (task) => {
      const done = await post(batchUrl(id, 'revert'), task);
      navigate(batchPath(done.id ?? id));
    });
  }

  return (
    <Dialog title={`Revert batch ${id}?`} wide locked={revert.progress !== undefined} onClose={onClose}>
      {(close) => (
        <>
          <p className="muted">
            The history becomes what the other batches give, as if this one had never been loaded. This is a preview:
            nothing has changed yet.
          </p>
          <Loaded resource={preview}>
            {(batch) => (
              <div className="rows">
                <DryRun batch={batch} />
              </div>
            )}
          </Loaded>
          <ActionStatus action={revert} />
          <fieldset className="actions end" disabled={revert.progress !== undefined}>
            <button type="button" onClick={close}>
              Keep the batch
            </button>
            <button type="button" className="danger" disabled={!preview.data} onClick={confirm}>
              Revert batch {id}
            </button>
          </fieldset>
        </>
      )}
    </Dialog>
  );
}
