import type { PutAnswer } from '../../api/types';
import { useFields, useWrite } from '../../api/use-write';
import { useDimension } from '../../components/dimension-context';
import { Field } from '../../components/field';
import { PageHeader } from '../../components/page';
import { useLeaveWarning } from '../../navigation/leaving';
import { batchPath, dimensionPath } from '../../navigation/paths';
import { navigate } from '../../navigation/router';
import { ChangeForm } from './change-form';
import { ColumnsEditor } from './columns-editor';
import { definitionOf, draftOf, type Draft } from './draft';
import { RulesFields } from './rules-fields';

const jsonOf = (draft: Draft) => JSON.stringify(definitionOf(draft), null, 2);

export function ChangePage() {
  const dimension = useDimension();
  const { name } = dimension;
  const state = useWrite<PutAnswer>();
  // Once there is text, it stands in place of the form.
  const [{ draft, text }, edit] = useFields<{ draft: Draft; text?: string }>(state, { draft: draftOf(dimension) });
  const body = text ?? jsonOf(draft);
  useLeaveWarning(body !== jsonOf(draftOf(dimension)) && 'Your change has not been made yet.');

  const setDraft = (next: Draft) => edit({ draft: next });

  return (
    <>
      <PageHeader
        title="Change the definition"
        trail={[
          ['Dimensions', '/'],
          [name, dimensionPath(name, 'definition')],
        ]}
      >
        <button type="button" onClick={() => edit({ text: text === undefined ? body : undefined })}>
          {text === undefined ? 'Edit it as JSON' : 'Discard the JSON'}
        </button>
      </PageHeader>
      <ChangeForm
        state={state}
        body={body}
        onDone={({ batch }) => navigate(batch?.id ? batchPath(batch.id) : dimensionPath(name, 'definition'))}
      >
        {text === undefined ? (
          <>
            <ColumnsEditor draft={draft} onChange={setDraft} />
            <div className="actions">
              <button
                type="button"
                onClick={() =>
                  setDraft({ ...draft, list: [...draft.list, { name: '', type: 'text', role: 'attribute' }] })
                }
              >
                Add an attribute
              </button>
            </div>
            <div className="panel rows">
              <RulesFields draft={draft} onChange={setDraft} />
            </div>
          </>
        ) : (
          <Field label="The definition" help="Sources, tables to pull from, derived and system columns are set here.">
            <textarea
              className="code"
              spellCheck={false}
              value={text}
              onChange={({ target }) => edit({ text: target.value })}
            />
          </Field>
        )}
      </ChangeForm>
    </>
  );
}
