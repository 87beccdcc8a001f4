import { useEffect, useEffectEvent, useState } from 'react';
import { followBatch, newIdempotencyKey, queue } from '../../api/batches';
import { rememberedReading, rememberReading } from '../../api/reading';
import type { Batch } from '../../api/types';
import { sendFile, type Upload } from '../../api/upload';
import { useAction } from '../../api/use-action';
import { ActionStatus } from '../../components/action-status';
import { DryRun } from '../../components/changes-table';
import { useDimension } from '../../components/dimension-context';
import { DropZone } from '../../components/drop-zone';
import { PageHeader } from '../../components/page';
import { PendingBatches } from '../../components/pending-batches';
import { batchPath, dimensionPath, dimensionUrl } from '../../navigation/paths';
import { useLeaveWarning } from '../../navigation/leaving';
import { navigate, setQuery, useParameter } from '../../navigation/router';
import { carriedFile, dropCarriedFile } from './handover';
import { LoadFields } from './load-fields';
import { loadQuery, settingsFor, usualSettings, type LoadSettings } from './load-settings';
import { ReadingFields } from './reading-fields';

export function LoadPage() {
  const dimension = useDimension();
  const { name } = dimension;
  const [upload, setUpload] = useState(carriedFile);
  const [settings, setSettings] = useState(() =>
    upload ? settingsFor(upload.file, dimension) : usualSettings(dimension),
  );
  // One key for each file and its settings, so that pressing Apply again after a lost answer loads it once.
  const [idempotencyKey, setIdempotencyKey] = useState(newIdempotencyKey);
  const preview = useAction<Batch>();
  const apply = useAction<void>();
  const applying = apply.progress !== undefined;
  const accepted = useParameter('batch');
  useLeaveWarning(applying && !accepted && 'The file has not been stored yet, and the load may be lost.');
  useEffect(() => {
    if (accepted && !upload) navigate(batchPath(accepted), { replace: true });
  }, [accepted, upload]);

  function runPreview(sent: Upload, chosen: LoadSettings) {
    apply.reset();
    const url = dimensionUrl(name, 'batches', { ...loadQuery(chosen), dryRun: true });
    preview.run('Previewing', (task) => sendFile(url, sent, task, 'Working out what would change'));
  }

  const previewCarried = useEffectEvent(() => upload && runPreview(upload, settings));
  useEffect(() => {
    dropCarriedFile();
    previewCarried();
  }, []);

  function change(sent: Upload, chosen: LoadSettings) {
    rememberReading(name, chosen.source, sent.reading);
    setUpload(sent);
    setSettings(chosen);
    setIdempotencyKey(newIdempotencyKey());
    preview.reset();
    apply.reset();
  }

  function take(file: File) {
    const [sent, chosen] = [
      { file, reading: rememberedReading(name, settings.source) },
      settingsFor(file, dimension, settings),
    ];
    change(sent, chosen);
    runPreview(sent, chosen);
  }

  function runApply(sent: Upload) {
    apply.run('Sending', async (task) => {
      const url = dimensionUrl(name, 'batches', loadQuery(settings));
      const queued = await queue(idempotencyKey, task, (headers) =>
        sendFile<Batch>(url, sent, task, 'Storing the file', headers),
      );
      setQuery({ batch: queued.id! });
      const { id } = await followBatch(queued, task);
      if (id && !task.signal.aborted) navigate(batchPath(id), { replace: true });
    });
  }

  return (
    <>
      <PageHeader
        title="Load a file"
        trail={[
          ['Dimensions', '/'],
          [name, dimensionPath(name)],
        ]}
      />
      {!applying && <PendingBatches />}
      <div className="rows">
        <DropZone prompt="Drop a file here" file={upload?.file} disabled={applying} onFile={take} />
        {upload && (
          <>
            <fieldset className="panel rows" disabled={applying}>
              <LoadFields file={upload.file} settings={settings} onChange={(chosen) => change(upload, chosen)} />
              <ReadingFields
                upload={upload}
                problem={preview.problem}
                remarks={preview.result?.warnings}
                onChange={(reading) => change({ ...upload, reading }, settings)}
              />
              <div className="actions">
                <button
                  type="button"
                  className={preview.result ? undefined : 'primary'}
                  onClick={() => runPreview(upload, settings)}
                >
                  Preview
                </button>
                <button
                  type="button"
                  className={preview.result ? 'primary' : undefined}
                  disabled={!preview.result}
                  onClick={() => runApply(upload)}
                >
                  Apply
                </button>
              </div>
            </fieldset>
            <ActionStatus action={preview} />
            <ActionStatus action={apply} />
            {preview.result && (
              <section className="rows" aria-label="Preview">
                <h2>What would change</h2>
                <DryRun batch={preview.result} />
              </section>
            )}
          </>
        )}
      </div>
    </>
  );
}
