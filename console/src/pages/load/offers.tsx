import { useState } from 'react';
import { looseName } from '../../../../src/files/headings';
import type { PutAnswer, Reject, Suggestion } from '../../api/types';
import { sendFile, type Upload } from '../../api/upload';
import { useAction } from '../../api/use-action';
import { refresh } from '../../api/use-resource';
import { useFields, useWrite } from '../../api/use-write';
import { ActionStatus } from '../../components/action-status';
import { Dialog } from '../../components/dialog';
import { DialogButton } from '../../components/dialog-button';
import { useDimension } from '../../components/dimension-context';
import { WriteDialog } from '../../components/write-dialog';
import { plural } from '../../format/numbers';
import { withQuery } from '../../navigation/query';
import { useOnMount } from '../../use-on-mount';
import { ChangeForm } from '../definition/change-form';
import { ColumnsEditor } from '../definition/columns-editor';
import { definitionOf, draftOf, suggestedColumn, type DraftColumn } from '../definition/draft';
import { widened } from './widenings';

interface NewFields {
  upload: Upload;
  /** The further source that sends it, or empty. */
  source: string;
  /** The fields that no column reads. */
  newFields: string[];
}

/** The changes of the definition that the rows call for. */
export function Offers({ file, rejects, onChanged }: { file?: NewFields; rejects: Reject[]; onChanged: () => void }) {
  const { list } = draftOf(useDimension());
  const wider = list.flatMap((column) => (column.role !== 'out' && widened(column, rejects)) || []);
  function done() {
    refresh();
    onChanged();
  }
  return (
    <div className="actions">
      {file && file.newFields.length > 0 && (
        <DialogButton label={`Add or leave out ${plural(file.newFields.length, 'new field')}…`}>
          {(close) => <NewFieldsDialog {...file} onDone={done} onClose={close} />}
        </DialogButton>
      )}
      {wider.map((column) => (
        <DialogButton key={column.name} label={`Widen ${column.name} to ${column.type}…`}>
          {(close) => (
            <OfferDialog
              title={`Widen ${column.name}`}
              about="Do this if the rejected values are right, and do not stand for null. It gets no limit on its size unless you set one in its options, and cannot be narrowed again."
              columns={[column]}
              onDone={done}
              onClose={close}
            />
          )}
        </DialogButton>
      ))}
    </div>
  );
}

interface Endings {
  onDone: () => void;
  onClose: () => void;
}

function NewFieldsDialog({ upload, source, newFields, ...endings }: NewFields & Endings) {
  const { businessKey, sources } = useDimension();
  const suggesting = useAction<DraftColumn[]>();
  useOnMount(() =>
    suggesting.run('Reading', async (task) => {
      // With the key's fields it finds the header that the load found.
      const key = sources?.[source]?.key ?? businessKey.flatMap((part) => part.source ?? []);
      const { definition } = await sendFile<Suggestion>(
        withQuery('/v1/suggestions', { key }),
        upload,
        task,
        'Looking at the rows',
      );
      return newFields.map((field) => {
        const suggested = definition.attributes.find(
          (each) => looseName(each.source ?? each.name) === looseName(field),
        );
        const column = suggestedColumn(suggested ?? { name: field, type: 'text' }, 'attribute');
        return { ...column, source: field, fedBy: source || undefined };
      });
    }),
  );

  const about = 'An added attribute is null in the past. No load warns of a field that is left out.';
  return suggesting.result ? (
    <OfferDialog title="New fields" about={about} columns={suggesting.result} {...endings} />
  ) : (
    <Dialog title="New fields" wide onClose={endings.onClose}>
      <ActionStatus action={suggesting} />
    </Dialog>
  );
}

/** `columns` take the place of the standing ones that they were, or are added. */
function OfferDialog({
  columns,
  onDone,
  ...dialog
}: { title: string; about: string; columns: DraftColumn[] } & Endings) {
  const standing = draftOf(useDimension());
  const state = useWrite<PutAnswer>();
  const [draft, edit] = useFields(state, {
    ...standing,
    list: [
      ...standing.list.map((column) => columns.find(({ was }) => was === column.was) ?? column),
      ...columns.filter(({ was }) => was === undefined),
    ],
  });
  const [places] = useState(columns.map((column) => draft.list.indexOf(column)));
  return (
    <WriteDialog {...dialog} state={state}>
      <ChangeForm state={state} body={JSON.stringify(definitionOf(draft))} eager onDone={onDone}>
        <ColumnsEditor draft={draft} only={places} onChange={edit} />
      </ChangeForm>
    </WriteDialog>
  );
}
