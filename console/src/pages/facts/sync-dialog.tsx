import { useState } from 'react';
import { request } from '../../api/request';
import type { Sync } from '../../api/types';
import type { Task } from '../../api/use-action';
import { refresh } from '../../api/use-resource';
import { useFields, useWrite } from '../../api/use-write';
import { Check } from '../../components/field';
import { Figures } from '../../components/figures';
import { WriteDialog } from '../../components/write-dialog';
import { WriteForm } from '../../components/write-form';
import { withQuery } from '../../navigation/query';

export function SyncDialog({ name, onClose }: { name: string; onClose: () => void }) {
  const state = useWrite<Sync>();
  const [{ full }, edit] = useFields(state, { full: false });
  const [done, setDone] = useState<Sync>();
  const sync = (dryRun: boolean, { signal }: Task) =>
    request<Sync>(withQuery(`/v1/facts/${name}/sync`, { full, dryRun }), { method: 'POST', signal });

  async function apply(_previewed: Sync, task: Task) {
    setDone(await sync(false, task));
    refresh();
  }

  return (
    <WriteDialog
      title={`Sync ${name}`}
      about="It keys new facts, and rekeys those that a change of a dimension has reached. Where a lookup infers members, it also makes their placeholders."
      state={state}
      onClose={onClose}
    >
      {done ? (
        <div className="rows" role="status">
          <h3>The table is in step</h3>
          <Counts {...done} />
          <div className="actions">
            <button type="button" className="primary" autoFocus onClick={onClose}>
              Done
            </button>
          </div>
        </div>
      ) : (
        <WriteForm
          state={state}
          write={{ preview: (task) => sync(true, task), apply }}
          verb="Sync"
          eager
          show={(previewed) => <Counts {...previewed} />}
        >
          <Check checked={full} onChange={(to) => edit({ full: to })}>
            Check every row, as after rows were keyed elsewhere
          </Check>
        </WriteForm>
      )}
    </WriteDialog>
  );
}

function Counts({ rows }: Sync) {
  return (
    <Figures figures={{ Keyed: rows.keyed, Rekeyed: rows.rekeyed, 'Of these, without a version': rows.unmatched }} />
  );
}
