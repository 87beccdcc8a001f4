import { useEffect, useMemo } from 'react';
import { newIdempotencyKey } from '../../api/batches';
import { readingNames, rememberedReading, rememberReading } from '../../api/reading';
import type { Batch } from '../../api/types';
import type { Upload } from '../../api/upload';
import { useFields, useWrite } from '../../api/use-write';
import { BatchPreview } from '../../components/batch-preview';
import { useDimension } from '../../components/dimension-context';
import { DropZone } from '../../components/drop-zone';
import { PageHeader } from '../../components/page';
import { PendingBatches } from '../../components/pending-batches';
import { Offered } from '../../components/roles';
import { ZoneNote } from '../../components/values';
import { WriteForm } from '../../components/write-form';
import { useLeaveWarning } from '../../navigation/leaving';
import { batchPath, dimensionPath } from '../../navigation/paths';
import { navigate, useParameter } from '../../navigation/router';
import { useOnMount } from '../../use-on-mount';
import { useCarriedFile } from './handover';
import { LoadFields } from './load-fields';
import { Accepted, Repeated, WithoutPreview } from './load-notices';
import { settingsFor, underReading, usualSettings, type LoadSettings } from './load-settings';
import { loadFile, loadWrite } from './load-write';
import { Offers } from './offers';
import { ReadingFields } from './reading-fields';

export function LoadPage() {
  const dimension = useDimension();
  const { name } = dimension;
  const carried = useCarriedFile();
  const state = useWrite<Batch>();
  const [{ upload, settings }, edit] = useFields(state, {
    upload: carried?.upload,
    settings: carried?.approved ?? usualSettings(dimension),
  });
  const unseenKey = useMemo(newIdempotencyKey, [upload, settings]);
  const { previewing, applying } = state;
  const isApplying = applying.progress !== undefined;

  // A reload loses the file, and leads to the batch that the address names.
  const accepted = useParameter('batch');
  useEffect(() => {
    if (accepted && !upload) navigate(batchPath(accepted), { replace: true });
  }, [accepted, upload]);
  useLeaveWarning(isApplying && !accepted && 'The file has not been stored yet, and the load may be lost.');

  function loadUnseen(ifLastBatch?: string) {
    if (upload)
      applying.run('Sending', (task) => loadFile(name, upload, settings, { ifLastBatch, key: unseenKey }, task));
  }
  useOnMount(() => carried && loadUnseen('0'));

  function take(file: File) {
    const sent = { file, reading: rememberedReading(name, settings.source) };
    const chosen = underReading(settingsFor(file, dimension, settings, upload?.file), sent);
    edit({ upload: sent, settings: chosen });
    if (upload) state.preview(loadWrite(name, sent, chosen));
  }

  function choose(sent: Upload, chosen: LoadSettings) {
    if (chosen.source === settings.source) return edit({ settings: chosen });
    const usual = { ...usualSettings(dimension, chosen.source), asOf: chosen.asOf, label: chosen.label };
    edit({ upload: { ...sent, reading: rememberedReading(name, chosen.source) }, settings: usual });
  }

  const { sameInputAs: repeated, warnings = [], preview } = previewing.result ?? {};
  const rejects = preview?.rejected ?? previewing.problem?.errors ?? [];
  const newFields = settings.mode === 'correction' ? [] : warnings.flatMap(({ fields = [] }) => fields);
  return (
    <>
      <PageHeader
        title="Load a file"
        trail={[
          ['Dimensions', '/'],
          [name, dimensionPath(name)],
        ]}
        summary={<ZoneNote />}
      />
      {!isApplying && <PendingBatches />}
      <div className="rows">
        <DropZone prompt="Drop a file here" file={upload?.file} disabled={isApplying} onFile={take} />
        {upload && (
          <WriteForm
            state={state}
            write={loadWrite(name, upload, settings)}
            verb={repeated ? 'Load it again' : 'Apply'}
            eager={!carried}
            show={(batch) => <BatchPreview batch={batch} />}
            remedies={
              <>
                {repeated && <Repeated batch={repeated} />}
                <Offered to="admin">
                  <Offers
                    file={{ upload, source: settings.source, newFields }}
                    rejects={rejects}
                    onChanged={() => state.preview(loadWrite(name, upload, settings))}
                  />
                </Offered>
                <WithoutPreview state={state} label={settings.label} onLoad={() => loadUnseen()} />
                {accepted && isApplying && <Accepted batch={accepted} />}
              </>
            }
          >
            <div className="panel rows">
              <LoadFields
                file={upload.file}
                dimension={dimension}
                settings={settings}
                onChange={(chosen) => choose(upload, chosen)}
              />
              <ReadingFields
                {...upload}
                names={readingNames(upload.file)}
                problem={previewing.problem}
                remarks={[...warnings, ...rejects]}
                onChange={(reading) => {
                  rememberReading(name, settings.source, reading);
                  const sent = { ...upload, reading };
                  edit({ upload: sent, settings: underReading(settings, sent) });
                }}
              />
            </div>
          </WriteForm>
        )}
      </div>
    </>
  );
}
