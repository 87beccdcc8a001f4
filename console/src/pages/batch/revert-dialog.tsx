import { batchWrite } from '../../api/batches';
import type { Batch } from '../../api/types';
import { useWrite } from '../../api/use-write';
import { BatchPreview } from '../../components/batch-preview';
import { useDimension } from '../../components/dimension-context';
import { WriteDialog } from '../../components/write-dialog';
import { WriteForm } from '../../components/write-form';
import { batchPath, batchUrl } from '../../navigation/paths';
import { navigate } from '../../navigation/router';

export function RevertDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const { name } = useDimension();
  const state = useWrite<Batch>();
  return (
    <WriteDialog
      title={`Revert batch ${id}?`}
      about="The history becomes what the other batches give, as if this one had never been loaded."
      state={state}
      onClose={onClose}
    >
      <WriteForm
        state={state}
        write={batchWrite(name, batchUrl(id, 'revert'), undefined, (done) => navigate(batchPath(done.id!)))}
        verb={`Revert batch ${id}`}
        danger
        eager
        show={(batch) => <BatchPreview batch={batch} />}
      />
    </WriteDialog>
  );
}
