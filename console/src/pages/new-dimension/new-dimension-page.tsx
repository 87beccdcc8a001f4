import { useState } from 'react';
import { pause } from '../../api/batches';
import { readingNames } from '../../api/reading';
import type { Suggestion } from '../../api/types';
import { sendFile, type Upload } from '../../api/upload';
import { useAction } from '../../api/use-action';
import { useFields, useWrite } from '../../api/use-write';
import { ActionStatus } from '../../components/action-status';
import { BatchPreview } from '../../components/batch-preview';
import { DimensionContext } from '../../components/dimension-context';
import { DropZone } from '../../components/drop-zone';
import { Field } from '../../components/field';
import { PageHeader } from '../../components/page';
import { Warnings } from '../../components/problem-view';
import { WriteForm } from '../../components/write-form';
import { plural } from '../../format/numbers';
import { SOURCE_MODES } from '../../messages/controls';
import { useLeaveWarning } from '../../navigation/leaving';
import { useOnMount } from '../../use-on-mount';
import { ColumnsEditor } from '../definition/columns-editor';
import type { Draft } from '../definition/draft';
import { RulesFields } from '../definition/rules-fields';
import { useCarriedFile } from '../load/handover';
import { LoadFields } from '../load/load-fields';
import { settingsFor, usualSettings, type LoadSettings } from '../load/load-settings';
import { ReadingFields } from '../load/reading-fields';
import { createWrite, type Trial } from './create-write';
import { columnsOf, nameFor, withEdits, withLatest, type Edits } from './suggested';

const TYPING_PAUSE = 400;
const NO_DRAFT: Draft = { list: [], source: {} };

interface Form {
  upload?: Upload;
  suggestion?: Suggestion;
  /** Once the user has typed one. */
  name?: string;
  draft: Draft;
  edits: Edits;
  settings: LoadSettings;
}

export function NewDimensionPage() {
  const state = useWrite<Trial>();
  const [form, edit] = useFields<Form>(state, { draft: NO_DRAFT, edits: new Map(), settings: usualSettings(NO_DRAFT) });
  const { upload, suggestion, draft, settings } = form;
  const [isEdited, setEdited] = useState(false);
  const suggesting = useAction<void>();

  function suggest(sent: Upload, wait = 0) {
    edit({ upload: sent });
    suggesting.run('Reading', async (task) => {
      await pause(wait);
      const next = await sendFile<Suggestion>('/v1/suggestions', sent, task, 'Looking at the rows');
      edit((before) => {
        const last = before.suggestion ? columnsOf(before.suggestion) : [];
        const edits = withLatest(before.edits, last, before.draft.list);
        return { suggestion: next, edits, draft: { ...before.draft, list: withEdits(columnsOf(next), edits) } };
      });
    });
  }

  function take(file: File) {
    edit({ settings: settingsFor(file, draft, settings, upload?.file) });
    suggest({ file, reading: upload?.reading ?? {} });
  }

  const carried = useCarriedFile();
  useOnMount(() => carried && take(carried.upload.file));

  const name = form.name ?? (upload ? nameFor(upload.file) : '');
  useLeaveWarning(isEdited && 'The dimension has not been created yet.');
  const hasOwnKey =
    suggestion && columnsOf(suggestion).some(({ role }, i) => (role === 'key') !== (draft.list[i]?.role === 'key'));
  const warnings = suggestion?.warnings.filter(({ code }) => !(hasOwnKey && code.startsWith('key_'))) ?? [];
  return (
    <>
      <PageHeader
        title="New dimension"
        trail={[['Dimensions', '/']]}
        summary="Nothing is registered until you have seen a preview of its first load."
      />
      <div className="rows" onInput={({ target }) => (target as HTMLInputElement).type === 'file' || setEdited(true)}>
        <DropZone prompt="Drop a file here" file={upload?.file} onFile={take} />
        {upload && (
          <ReadingFields
            {...upload}
            // Suggestions are made from plain rows.
            names={readingNames(upload.file).filter((option) => option !== 'envelope')}
            problem={suggesting.problem ?? state.previewing.problem}
            remarks={warnings}
            onChange={(reading) => suggest({ ...upload, reading }, TYPING_PAUSE)}
          />
        )}
        <ActionStatus action={suggesting} />
        {upload && suggestion && (
          <WriteForm
            state={state}
            write={createWrite(name, draft, upload, settings)}
            verb="Create it and load the file"
            show={({ dimension, batch }) => (
              <DimensionContext value={dimension}>
                <BatchPreview batch={batch} />
              </DimensionContext>
            )}
          >
            <h2>Suggested from {plural(suggestion.rows, 'row')}</h2>
            <Warnings warnings={warnings} />
            <div className="fields">
              <Field label="Name" help="Small letters, digits and underscores.">
                <input
                  required
                  pattern="[a-z][a-z0-9_]{0,39}"
                  value={name}
                  onChange={({ target }) => edit({ name: target.value })}
                />
              </Field>
            </div>
            <ColumnsEditor draft={draft} onChange={(next) => edit({ draft: next })} />
            <div className="panel rows">
              <h3>Its history</h3>
              <RulesFields draft={draft} isNew onChange={(next) => edit({ draft: next })} />
            </div>
            <div className="panel rows">
              <h3>The first load</h3>
              <LoadFields
                file={upload.file}
                dimension={draft}
                modes={SOURCE_MODES}
                settings={settings}
                onChange={(next) => edit({ settings: next })}
              />
            </div>
          </WriteForm>
        )}
      </div>
    </>
  );
}
