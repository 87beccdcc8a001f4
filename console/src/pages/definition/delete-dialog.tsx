import { useState, type SubmitEvent } from 'react';
import { problemOf } from '../../api/problem';
import { forgetReadings } from '../../api/reading';
import { request } from '../../api/request';
import { useAction } from '../../api/use-action';
import { WriteStatus } from '../../components/action-status';
import { Dialog } from '../../components/dialog';
import { useDimension } from '../../components/dimension-context';
import { Field } from '../../components/field';
import { dimensionUrl } from '../../navigation/paths';
import { navigate } from '../../navigation/router';

export function DeleteDialog({ onClose }: { onClose: () => void }) {
  const { name, table } = useDimension();
  const [typed, setTyped] = useState('');
  const deletion = useAction<void>();
  const isRunning = deletion.progress !== undefined;

  function remove(event: SubmitEvent) {
    event.preventDefault();
    deletion.run('Deleting', async ({ signal }) => {
      await request(dimensionUrl(name, '', { confirm: typed }), { method: 'DELETE', signal }).catch(
        (error: unknown) => {
          // As after a lost answer, it is gone already.
          if (problemOf(error).code !== 'not_found') throw error;
        },
      );
      forgetReadings(name);
      navigate('/');
    });
  }

  return (
    <Dialog title={`Delete ${name}?`} locked={isRunning} onClose={onClose}>
      <p>
        The table <code>{`${table.schema}.${table.name}`}</code>, its history and its batches go for good, and facts
        that hold its keys stop joining. This cannot be reverted.
      </p>
      <form className="rows" onSubmit={remove}>
        <Field label="Type its name">
          <input autoComplete="off" value={typed} onChange={({ target }) => setTyped(target.value)} />
        </Field>
        <WriteStatus action={deletion} />
        <div className="actions">
          <button className="danger" disabled={typed !== name || isRunning}>
            Delete the dimension
          </button>
        </div>
      </form>
    </Dialog>
  );
}
