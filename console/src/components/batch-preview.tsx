import type { ReactNode } from 'react';
import type { Batch, MemberPreview, Reject } from '../api/types';
import { formatCount, plural } from '../format/numbers';
import { differences, keyHeading } from '../format/values';
import { Badge } from './badge';
import { BatchCounts } from './batch-counts';
import { useDimension } from './dimension-context';
import { RejectsTable } from './problem-view';
import { Table } from './table';
import { Differences, MemberKey, Span, Values } from './values';

/** The badges of an interval in which a member ceases to be live, or comes to be. */
type Words = { gone?: string; come?: string };

/** What a dry run says would happen. What is lost comes first. */
export function BatchPreview({ batch }: { batch: Batch }) {
  const { preview, members, rows, versions } = batch;
  const group = <T extends MemberPreview | Reject>(
    title: string,
    total: number,
    listed: T[] = [],
    table: (listed: T[]) => ReactNode,
  ) =>
    total > 0 && (
      <section className="more sample">
        <h3>
          {title}: {formatCount(total)}
          {listed.length < total && <span className="muted">, of which the first {listed.length}</span>}
        </h3>
        {table(listed)}
      </section>
    );
  const memberGroup = (title: string, total: number, listed: MemberPreview[] | undefined, words: Words) =>
    group(title, total, listed, (some) => <MembersTable label={title} members={some} words={words} />);
  const marks = useDimension().history.onDelete === 'markDeleted' && ['snapshot', 'incremental'].includes(batch.mode);
  const gone = marks ? 'marked deleted' : 'removed';
  return (
    <>
      <BatchCounts batch={batch} />
      {versions.inserted + versions.updated + versions.retired === 0 && (
        <p className="muted">The table would stay as it is.</p>
      )}
      {memberGroup(batch.mode === 'merge' ? 'Merged away' : 'Deleted', members.deleted, preview?.deleted, { gone })}
      {group('Rejected', rows.rejected, preview?.rejected, (some) => (
        <RejectsTable rejects={some} />
      ))}
      {memberGroup('Changed', members.versioned + members.overwritten, preview?.changed, {
        gone: 'removed',
        come: 'added',
      })}
      {memberGroup('New', members.new, preview?.new, {})}
    </>
  );
}

/** They are not links: a member may not exist yet, and leaving the page would lose the preview. */
function MembersTable({ label, members, words }: { label: string; members: MemberPreview[]; words: Words }) {
  return (
    <Table
      label={label}
      rows={members}
      columns={[
        { heading: keyHeading(useDimension()), cell: ({ key }) => <MemberKey of={key} /> },
        {
          heading: 'Values',
          kind: 'wide',
          cell: ({ changes, more }) => (
            <>
              {changes.map((change) => (
                <Interval key={change.from} {...change} {...words} />
              ))}
              {changes.length === 0 && (
                <span className="muted">
                  Only versions that are marked deleted change, or the bounds between equal ones.
                </span>
              )}
              {more > 0 && <small>And {plural(more, 'later change')}</small>}
            </>
          ),
        },
      ]}
    />
  );
}

function Interval({ from, to, before, after, gone, come }: MemberPreview['changes'][number] & Words) {
  const word = after === null ? gone : before === null && come;
  const dimension = useDimension();
  return (
    <div className="interval">
      <small>
        <Span from={from} to={to} /> {word && <Badge word={word} />}
      </small>
      {before && after ? (
        <Differences differences={differences(dimension, before, after)} />
      ) : (
        <Values of={after ?? before ?? {}} />
      )}
    </div>
  );
}
