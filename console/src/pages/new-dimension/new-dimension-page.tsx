import { useEffect, useEffectEvent, useState, type SubmitEvent } from 'react';
import { withoutDates } from '../../../../src/model/file-names';
import { RequestFailure } from '../../api/problem';
import { request } from '../../api/request';
import type { DefinitionPreview, Suggestion } from '../../api/types';
import { sendFile, type Upload } from '../../api/upload';
import { useAction } from '../../api/use-action';
import { ActionStatus } from '../../components/action-status';
import { DropZone } from '../../components/drop-zone';
import { Field } from '../../components/field';
import { PageHeader } from '../../components/page';
import { Warnings } from '../../components/problem-view';
import { plural } from '../../format/numbers';
import { dimensionPath, dimensionUrl } from '../../navigation/paths';
import { navigateWithFile, useCarriedFile } from '../load/handover';
import { settingsFor } from '../load/load-settings';
import { ReadingFields } from '../load/reading-fields';
import { ColumnsEditor, definitionOf, type DraftColumn } from './columns-editor';

function nameFor({ name }: File): string {
  const words = withoutDates(name)
    .replace(/\..*/, '')
    .toLowerCase()
    .match(/[a-z][a-z\d]*/g);
  return (words?.join('_') ?? 'customer').slice(0, 40);
}

const nameTaken = (name: string) =>
  new RequestFailure({
    code: 'table_exists',
    title: 'The name is taken',
    detail: `There is a dimension named ${name} already.`,
    hint: 'Choose another name, or open that dimension and load the file there.',
  });

export function NewDimensionPage() {
  const [upload, setUpload] = useState(useCarriedFile()?.upload);
  const [name, setName] = useState('');
  const [columns, setColumns] = useState<DraftColumn[]>([]);
  const suggestion = useAction<Suggestion>();
  const creation = useAction<void>();

  function suggest(sent: Upload) {
    setUpload(sent);
    creation.reset();
    suggestion.run('Reading', async (task) => {
      const found = await sendFile<Suggestion>('/v1/suggestions', sent, task, 'Looking at the rows');
      const { businessKey, attributes } = found.definition;
      setName(nameFor(sent.file));
      setColumns([
        ...businessKey.map((part) => ({ ...part, role: 'key' as const })),
        ...attributes.map((each) => ({ ...each, role: 'type2' as const })),
      ]);
      return found;
    });
  }

  const suggestForCarried = useEffectEvent(() => upload && suggest(upload));
  useEffect(() => {
    suggestForCarried();
  }, []);

  function create(event: SubmitEvent, sent: Upload) {
    event.preventDefault();
    const { dateOrder, decimalMark } = sent.reading;
    const body = JSON.stringify({
      ...definitionOf(columns),
      source: { dateOrder: dateOrder || undefined, decimalMark: decimalMark || undefined },
    });
    creation.run('Creating', async ({ signal }) => {
      const put = (dryRun: boolean) =>
        request<DefinitionPreview>(dimensionUrl(name, '', { dryRun }), {
          method: 'PUT',
          headers: { 'Content-Type': 'application/json' },
          body,
          signal,
        });
      // A PUT would change a dimension that has this name.
      const outcome = await put(true).then(
        ({ dryRun }) => dryRun.outcome,
        (error: unknown) => {
          if (
            error instanceof RequestFailure &&
            ['incompatible_definition', 'seal_required'].includes(error.problem.code)
          )
            return 'changed';
          throw error;
        },
      );
      if (outcome !== 'created') throw nameTaken(name);
      await put(false);
      navigateWithFile(dimensionPath(name, 'load'), { upload: sent, settings: settingsFor(sent.file, { source: {} }) });
    });
  }

  const found = suggestion.result;
  return (
    <>
      <PageHeader title="New dimension" trail={[['Dimensions', '/']]} />
      <div className="rows">
        <DropZone prompt="Drop a file here" file={upload?.file} onFile={(file) => suggest({ file, reading: {} })} />
        <ActionStatus action={suggestion} />
        {upload && (
          <ReadingFields
            upload={upload}
            problem={suggestion.problem}
            remarks={found?.warnings}
            onChange={(reading) => suggest({ ...upload, reading })}
          />
        )}
        {upload && found && (
          <form className="rows" onSubmit={(event) => create(event, upload)}>
            <h2>Suggested from {plural(found.rows, 'row')}</h2>
            <Warnings warnings={found.warnings} />
            <div className="fields">
              <Field label="Name" help="Small letters, digits and underscores.">
                <input
                  required
                  pattern="[a-z][a-z0-9_]{0,39}"
                  value={name}
                  onChange={({ target }) => setName(target.value)}
                />
              </Field>
            </div>
            <ColumnsEditor columns={columns} onChange={setColumns} />
            <ActionStatus action={creation} />
            <div className="actions">
              <button className="primary" disabled={creation.progress !== undefined}>
                Create it and preview the load
              </button>
            </div>
          </form>
        )}
      </div>
    </>
  );
}
