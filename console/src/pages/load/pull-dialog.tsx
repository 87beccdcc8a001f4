import { useMemo } from 'react';
import { followBatch, newIdempotencyKey, queue } from '../../api/batches';
import { underOneDefinition } from '../../api/definitions';
import { readingFor, readingNames, rememberedReading, rememberReading, type Reading } from '../../api/reading';
import { request } from '../../api/request';
import type { Batch, Dimension } from '../../api/types';
import { refresh } from '../../api/use-resource';
import { useFields, useWrite, type Write } from '../../api/use-write';
import { BatchPreview } from '../../components/batch-preview';
import { useDimension } from '../../components/dimension-context';
import { Offered } from '../../components/roles';
import { Time } from '../../components/values';
import { WriteDialog } from '../../components/write-dialog';
import { WriteForm } from '../../components/write-form';
import { SOURCE_MODES } from '../../messages/controls';
import { batchPath, dimensionPath, dimensionUrl } from '../../navigation/paths';
import type { Query } from '../../navigation/query';
import { navigate } from '../../navigation/router';
import { LoadFields } from './load-fields';
import { WithoutPreview } from './load-notices';
import { loadQuery, settingsOfSource, usualSettings, type LoadSettings } from './load-settings';
import { Offers } from './offers';
import { ReadingFields } from './reading-fields';

interface Pull {
  batches: Batch[];
}

/** The sources that have a table to pull from. The main one is the empty name. */
export function pulledSources(dimension: Dimension): string[] {
  return ['', ...Object.keys(dimension.sources ?? {})].filter((name) => settingsOfSource(dimension, name).table);
}

export function PullDialog({ onClose }: { onClose: () => void }) {
  const dimension = useDimension();
  const sources = pulledSources(dimension);
  const state = useWrite<Pull>();
  const [{ settings, reading }, edit] = useFields(state, usualPull(dimension, sources[0]));
  const table = settingsOfSource(dimension, settings.source).table!;
  const query = { ...loadQuery(settings), ...readingFor(undefined, reading) };
  const pull = useMemo(() => pullWrite(dimension.name, query, onClose), [settings, reading]);
  const write = underOneDefinition(dimension.name, pull);
  const { result, problem } = state.previewing;
  const { warnings = [], preview } = result?.batches[0] ?? {};
  const rejects = preview?.rejected ?? problem?.errors ?? [];
  return (
    <WriteDialog
      title={`Pull from ${table.schema}.${table.name}`}
      about="The pull reads the table anew, so it also takes what is written there after the preview."
      state={state}
      onClose={onClose}
    >
      <WriteForm
        state={state}
        write={write}
        verb="Pull"
        show={(previewed) => <PullPreview {...previewed} />}
        remedies={
          <>
            <Offered to="admin">
              <Offers rejects={rejects} onChanged={() => state.preview(write)} />
            </Offered>
            <WithoutPreview
              state={state}
              onLoad={() => state.applying.run('Pulling', (task) => pull.apply({ batches: [] }, task))}
            />
          </>
        }
      >
        <LoadFields
          dimension={dimension}
          sources={sources}
          modes={table.snapshotsBy ? { snapshot: 'A snapshot for each date' } : SOURCE_MODES}
          settings={settings}
          onChange={(next) =>
            edit(next.source === settings.source ? { settings: next } : usualPull(dimension, next.source))
          }
        />
        <ReadingFields
          reading={reading}
          names={readingNames()}
          problem={problem}
          remarks={[...warnings, ...rejects]}
          onChange={(next) => {
            rememberReading(dimension.name, tableOf(settings.source), next);
            edit({ reading: next });
          }}
        />
      </WriteForm>
    </WriteDialog>
  );
}

/** A source's table need not spell as its files do, so its options are remembered apart. */
const tableOf = (source: string) => `table of ${source}`;

/** The mode is the one that a scheduled pull would have. */
function usualPull(dimension: Dimension, source = ''): { settings: LoadSettings; reading: Reading } {
  const { defaults, table } = settingsOfSource(dimension, source);
  const mode = table?.snapshotsBy ? 'snapshot' : (defaults?.mode ?? 'incremental');
  return {
    settings: { ...usualSettings(dimension, source), mode },
    reading: rememberedReading(dimension.name, tableOf(source)),
  };
}

function pullWrite(name: string, query: Query, onDone: () => void): Write<Pull> {
  const url = (more: Query) => dimensionUrl(name, 'pull', { ...query, ...more });
  const key = newIdempotencyKey();
  return {
    preview: ({ signal }) => request(url({ dryRun: true }), { method: 'POST', signal }),
    async apply({ batches: [previewed] }, task) {
      const ifLastBatch = previewed?.lastBatch;
      const { batches } = await queue(`${key}-${ifLastBatch}`, task, (headers) =>
        request<Pull>(url({ ifLastBatch }), { method: 'POST', signal: task.signal, headers }),
      );
      const [first, second] = batches;
      if (first) await followBatch(first, task);
      onDone();
      navigate(first && !second ? batchPath(first.id!) : dimensionPath(name, 'batches'));
      refresh();
    },
  };
}

/** A dry run tries each dated copy on the table as it stands, which is what a pull does only for the first. */
function PullPreview({ batches: [first, ...later] }: Pull) {
  if (!first) return <p className="muted">The table has no dated copy that has not been pulled.</p>;
  return (
    <>
      {later.length > 0 && (
        <p className="notice">
          <span>
            This is the copy of <Time value={first.asOf} />. Each later one, up to <Time value={later.at(-1)!.asOf} />,
            follows as a batch of its own, under the same limits: {later.length + 1} in all.
          </span>
        </p>
      )}
      <BatchPreview batch={first} />
    </>
  );
}
