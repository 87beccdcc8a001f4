import { wholeList } from '../../api/request';
import type { Found, Merge, Version } from '../../api/types';
import { useResource } from '../../api/use-resource';
import { KnownNotice, useKnownAfter } from '../../components/as-known';
import { DialogButton } from '../../components/dialog-button';
import { useDimension } from '../../components/dimension-context';
import { Figures } from '../../components/figures';
import { Loaded } from '../../components/loaded';
import { Empty, PageHeader } from '../../components/page';
import { PendingBatches } from '../../components/pending-batches';
import { Offered } from '../../components/roles';
import { ZoneNote } from '../../components/values';
import { attributeColumns, keyHeading, keyLabel, sameValue } from '../../format/values';
import { setFilter } from '../../navigation/paging';
import { dimensionPath, dimensionUrl } from '../../navigation/paths';
import { asLastSeen, useAddress, useParameter } from '../../navigation/router';
import { AtOneTime } from './at-one-time';
import { CorrectDialog } from './correct-dialog';
import { ErasedNotice } from './erased-notice';
import { MergeDialog } from './merge-dialog';
import { Corrections, Merges } from './repairs';
import { chaptersOf, deletionsIn, placeOf } from './story';
import { Timeline } from './timeline';
import { RetiredTable, VersionsTable } from './versions-table';

export function MemberPage() {
  const dimension = useDimension();
  const { name } = dimension;
  const key = useAddress().searchParams.getAll('key');
  const at = useParameter('at');
  const knownAfter = useKnownAfter();
  const include = attributeColumns(dimension).map((column) => column.name);
  const found = useResource<Found>(
    dimensionUrl(name, 'lookup', { key, at, knownAfter, include: include.join(), fallback: 'nearest' }),
  );
  const history = useResource(dimensionUrl(name, 'history', { key, knownAfter, batches: true, retired: true }), {
    fetcher: wholeList<Version>,
  });
  const merges = useResource(dimensionUrl(name, 'merges', { key }), { fetcher: wholeList<Merge> }).data ?? [];

  const standing = history.data?.filter(({ retired }) => !retired) ?? [];
  const retired = history.data?.filter((version) => version.retired) ?? [];
  const withNull = history.data?.find(({ attributes }) => Object.values(attributes).includes(null));
  const away = merges.find(
    (merge) => sameValue(merge.key, standing[0]?.key) && (!knownAfter || Number(merge.batch) <= Number(knownAfter)),
  );
  const chapters = chaptersOf(dimension, standing, away);
  const { nearest = chapters.at(-1), covering } = placeOf(chapters, found.data);
  const chosen = covering === nearest?.version ? nearest?.version : undefined;
  const interval = covering ?? nearest?.version;

  return (
    <>
      <PageHeader
        title={keyLabel(dimension, key)}
        trail={[
          ['Dimensions', '/'],
          [name, asLastSeen(dimensionPath(name))],
        ]}
        summary={
          <>
            A member of {name}, by {keyHeading(dimension)}. <ZoneNote />
          </>
        }
      >
        {nearest && interval && !knownAfter && (
          <Offered to="write">
            <DialogButton label="Correct…">
              {/* If the lookup is still on its way, the form starts again when it comes. */}
              {(close) => (
                <CorrectDialog key={interval.validFrom} version={nearest.version} interval={interval} onClose={close} />
              )}
            </DialogButton>
            <DialogButton label="Merge…">{(close) => <MergeDialog member={key} onClose={close} />}</DialogButton>
          </Offered>
        )}
      </PageHeader>
      <PendingBatches />
      <div className="rows">
        {knownAfter && <KnownNotice batch={knownAfter} />}
        <Loaded resource={history}>
          {(versions) =>
            versions.length === 0 && merges.length === 0 ? (
              <Empty title="No such member">No version has this key. Search the table for it.</Empty>
            ) : (
              <div className="rows">
                {withNull && <ErasedNotice member={withNull.key} />}
                <Figures
                  figures={{
                    Versions: standing.length,
                    Deletions: deletionsIn(chapters) || false,
                    Retired: retired.length || false,
                  }}
                />
                {chapters.length > 0 && (
                  <Timeline chapters={chapters} chosen={chosen} onChoose={(time) => setFilter({ at: time })} />
                )}
                <AtOneTime member={key} found={found} chosen={chosen} />
                {chapters.length > 0 && <VersionsTable chapters={chapters} {...(at && { nearest, covering })} />}
                {!knownAfter && <Corrections member={key} />}
                {!knownAfter && <Merges merges={merges} />}
                <RetiredTable versions={retired} />
              </div>
            )
          }
        </Loaded>
      </div>
    </>
  );
}
