import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { newIdempotencyKey } from '../../api/batches';
import { isOutage } from '../../api/problem';
import { rememberedReading, rememberReading } from '../../api/reading';
import type { Batch } from '../../api/types';
import type { Upload } from '../../api/upload';
import { useWrite } from '../../api/use-write';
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
import { Link, navigate, useParameter } from '../../navigation/router';
import { useCarriedFile } from './handover';
import { LoadFields } from './load-fields';
import { settingsFor, underReading, usualSettings, type LoadSettings } from './load-settings';
import { loadFile, loadWrite } from './load-write';
import { Offers } from './offers';
import { ReadingFields } from './reading-fields';

export function LoadPage() {
  const dimension = useDimension();
  const { name } = dimension;
  const carried = useCarriedFile();
  const [upload, setUpload] = useState(carried?.upload);
  const [settings, setSettings] = useState(carried?.approved ?? usualSettings(dimension));
  const unseenKey = useMemo(newIdempotencyKey, [upload, settings]);
  const state = useWrite<Batch>();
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
  const begin = useEffectEvent(() => carried && loadUnseen('0'));
  useEffect(() => void begin(), []);

  function edit(sent: Upload, chosen: LoadSettings) {
    setUpload(sent);
    setSettings(chosen);
    state.reset();
  }

  function take(file: File) {
    const sent = { file, reading: rememberedReading(name, settings.source) };
    const chosen = underReading(settingsFor(file, dimension, settings), sent);
    edit(sent, chosen);
    if (upload) state.preview(loadWrite(name, sent, chosen));
  }

  function choose(sent: Upload, chosen: LoadSettings) {
    if (chosen.source === settings.source) return edit(sent, chosen);
    const usual = { ...usualSettings(dimension, chosen.source), asOf: chosen.asOf, label: chosen.label };
    edit({ ...sent, reading: rememberedReading(name, chosen.source) }, usual);
  }

  const { sameInputAs: repeated, warnings = [], preview } = previewing.result ?? {};
  const rejects = preview?.rejected ?? previewing.problem?.errors ?? [];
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
                    upload={upload}
                    source={settings.source}
                    newFields={settings.mode === 'correction' ? [] : warnings.flatMap(({ fields = [] }) => fields)}
                    rejects={rejects}
                    onChanged={() => state.preview(loadWrite(name, upload, settings))}
                  />
                </Offered>
                {previewing.problem && isOutage(previewing.problem) && !isApplying && (
                  <WithoutPreview onLoad={() => loadUnseen()} />
                )}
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
                upload={upload}
                problem={previewing.problem}
                remarks={[...warnings, ...rejects]}
                onChange={(reading) => {
                  rememberReading(name, settings.source, reading);
                  edit({ ...upload, reading }, underReading(settings, { ...upload, reading }));
                }}
              />
            </div>
          </WriteForm>
        )}
      </div>
    </>
  );
}

function Repeated({ batch }: { batch: string }) {
  return (
    <p className="notice warnings" role="alert">
      <span>
        This file is already <Link to={batchPath(batch)}>batch {batch}</Link>. Loaded again it is a second batch, and
        reverting one of the two leaves the other's rows in force.
      </span>
    </p>
  );
}

/** A preview is answered in one request, which a proxy may cut off. A load is followed in many. */
function WithoutPreview({ onLoad }: { onLoad: () => void }) {
  return (
    <div className="actions">
      <button type="button" onClick={onLoad}>
        Load it without a preview
      </button>
      <span className="muted">A load outlasts a proxy's timeout. The limits above hold, and it can be reverted.</span>
    </div>
  );
}
