import type { ReactNode } from 'react';
import type { Version } from '../../api/types';
import { Badge, Marks } from '../../components/badge';
import { BatchLink } from '../../components/batch-link';
import { useDimension } from '../../components/dimension-context';
import { PagedRows } from '../../components/paged';
import { Table } from '../../components/table';
import { Differences, Time, Values } from '../../components/values';
import { differences } from '../../format/values';
import { ListSection } from './list-section';
import type { Absence, Chapter, Place } from './story';

/** A version that is overwritten daily has many. */
const SHOWN_UPDATES = 3;

interface Row extends Pick<Version, 'validFrom' | 'validTo'> {
  version?: Version;
  change: ReactNode;
  writers: ReactNode;
}

/** It opens at the chapter of a chosen time, and marks the row that covers it. */
export function VersionsTable({ chapters, nearest, covering }: { chapters: Chapter[] } & Place) {
  return (
    <PagedRows name="versions" rows={chapters} opensAt={nearest}>
      {(shown) => (
        <Table<Row>
          label="Versions"
          isChosen={({ validFrom }) => validFrom === covering?.validFrom}
          rows={shown.flatMap((chapter) => [
            versionRow(chapter),
            ...(chapter.absence ? [absenceRow(chapter.absence)] : []),
          ])}
          columns={[
            { heading: 'Version', kind: 'number', cell: ({ version }) => version?.version },
            { heading: 'Valid from', cell: ({ validFrom }) => <Time value={validFrom} /> },
            { heading: 'Valid to', cell: ({ validTo }) => <Time value={validTo} /> },
            { heading: 'What changed', kind: 'wide', cell: ({ change }) => change },
            { heading: 'Written by', cell: ({ writers }) => writers },
            { heading: 'Surrogate key', kind: 'number', cell: ({ version }) => version?.surrogateKey },
          ]}
        />
      )}
    </PagedRows>
  );
}

function versionRow(chapter: Chapter): Row {
  const { version } = chapter;
  return { ...version, version, change: <Change {...chapter} />, writers: <Writers {...chapter} /> };
}

function absenceRow({ cause, batch, ...interval }: Absence): Row {
  return { ...interval, change: <Badge word={cause} />, writers: batch && <BatchLink {...batch} /> };
}

function Change({ before, version }: Chapter) {
  const dimension = useDimension();
  const returned = before && (before.validTo !== version.validFrom || (before.deleted && !version.deleted));
  const remark = before ? returned && 'Back after a deletion' : 'The first version';
  return (
    <>
      <Marks version={version} /> {remark && <span className="muted">{remark}</span>}
      {before && <Differences differences={differences(dimension, before.attributes, version.attributes)} />}
    </>
  );
}

/** The batch that ended a version is left out, as it stands beside what came next. */
function Writers({ version: { batches, validTo } }: Chapter) {
  const { columns } = useDimension();
  const bookkeeping: unknown[] = Object.values(columns);
  const deed = (changed: string[]) => {
    const values = changed.filter((column) => !bookkeeping.includes(column));
    if (values.length > 0) return `overwrote ${values.join(', ')}`;
    if (changed.includes(columns.validFrom)) return 'moved its start';
    if (columns.deleted !== null && changed.includes(columns.deleted)) return 'deleted or restored the member';
    return undefined;
  };
  const reopener = validTo === null && batches?.updated.findLast(({ changed }) => changed.includes(columns.validTo));
  const updates = (batches?.updated ?? []).flatMap((update) => {
    const did = deed(update.changed) ?? (update === reopener && 'opened it again');
    return did ? { id: update.id, did } : [];
  });
  return (
    <>
      {batches?.inserted ? <BatchLink {...batches.inserted} /> : <span className="muted">A lookup</span>}
      {updates.length > SHOWN_UPDATES && <small>{updates.length - SHOWN_UPDATES} earlier updates</small>}
      {updates.slice(-SHOWN_UPDATES).map(({ id, did }) => (
        <small key={id}>
          <BatchLink id={id} /> {did}
        </small>
      ))}
    </>
  );
}

export function RetiredTable({ versions }: { versions: Version[] }) {
  return (
    <ListSection
      title="Retired versions"
      name="retired"
      about="They are valid at no time now. Facts that hold their keys still join."
      rows={versions}
      columns={[
        { heading: 'Surrogate key', kind: 'number', cell: ({ surrogateKey }) => surrogateKey },
        { heading: 'Values', kind: 'wide', cell: ({ attributes }) => <Values of={attributes} /> },
        {
          heading: 'Written by',
          cell: ({ batches }) => batches?.inserted && <BatchLink {...batches.inserted} />,
        },
        {
          heading: 'Retired by',
          cell: ({ batches }) => batches?.retiredBy && <BatchLink {...batches.retiredBy} />,
        },
      ]}
    />
  );
}
