import type { Batch, Reject, Restatement } from '../../api/types';
import { useDimension } from '../../components/dimension-context';
import { Empty, Tabs } from '../../components/page';
import { Paged } from '../../components/paged';
import { RejectsTable } from '../../components/problem-view';
import { Table } from '../../components/table';
import { MemberLink, Time } from '../../components/values';
import { formatCount } from '../../format/numbers';
import { keyHeading } from '../../format/values';
import { batchPath, batchUrl } from '../../navigation/paths';
import { withQuery } from '../../navigation/query';
import { Link } from '../../navigation/router';
import { ChangesTable } from './changes-table';
import { changesFetcher, type ListedChange } from './listed-changes';

const LISTS = { changes: Changes, rejects: Rejects, restatements: Restatements };
const isList = (tab: string): tab is keyof typeof LISTS => Object.hasOwn(LISTS, tab);

export function BatchLists({ id, batch, tab }: { id: string; batch: Batch; tab: string }) {
  const { rejected } = batch.rows;
  const shown = isList(tab) ? tab : batch.error && rejected > 0 ? 'rejects' : 'changes';
  const List = LISTS[shown];
  return (
    <section>
      <Tabs
        label="Details"
        current={batchPath(id, shown)}
        tabs={[
          ['Changes', batchPath(id, 'changes')],
          [rejected > 0 ? `Rejects (${formatCount(rejected)})` : 'Rejects', batchPath(id, 'rejects')],
          ['Restatements', batchPath(id, 'restatements')],
        ]}
      />
      <List url={batchUrl(id, shown)} batch={batch} />
    </section>
  );
}

function Changes({ url, batch }: { url: string; batch: Batch }) {
  return (
    <Paged<ListedChange>
      name="changes"
      url={withQuery(url, { versions: true })}
      fetcher={changesFetcher(useDimension(), batch.id!)}
      empty={<Empty title="No changes">This batch has no changes to the table on record.</Empty>}
    >
      {(changes) => <ChangesTable changes={changes} />}
    </Paged>
  );
}

function Rejects({ url }: { url: string }) {
  return (
    <Paged<Reject>
      name="rejects"
      url={url}
      empty={<Empty title="No rejects">No row of this batch was rejected.</Empty>}
    >
      {(rejects) => <RejectsTable rejects={rejects} />}
    </Paged>
  );
}

function Restatements({ url, batch: { revertedBy } }: { url: string; batch: Batch }) {
  const dimension = useDimension();
  return (
    <Paged<Restatement>
      name="restatements"
      url={url}
      empty={<Empty title="No restatements">Facts that were keyed before this batch need no repair.</Empty>}
    >
      {(restatements) => (
        <div className="rows">
          <p className="muted">
            {revertedBy ? (
              <>
                These no longer hold, since the batch was reverted. Facts that took its keys need{' '}
                <Link to={batchPath(revertedBy, 'restatements')}>the restatements of batch {revertedBy}</Link>.
              </>
            ) : (
              'Facts in these intervals that were keyed before this batch need the new key.'
            )}
          </p>
          <Table
            label="Restatements"
            rows={restatements}
            columns={[
              { heading: keyHeading(dimension), cell: ({ key, from }) => <MemberLink of={key} at={from} /> },
              { heading: 'From', cell: ({ from }) => <Time value={from} /> },
              { heading: 'To', cell: ({ to }) => <Time value={to} /> },
              { heading: 'Old key', kind: 'number', cell: ({ oldSurrogateKey }) => oldSurrogateKey },
              {
                heading: 'New key',
                kind: 'number',
                cell: ({ newSurrogateKey }) => newSurrogateKey ?? <span className="null">no version</span>,
              },
            ]}
          />
        </div>
      )}
    </Paged>
  );
}
