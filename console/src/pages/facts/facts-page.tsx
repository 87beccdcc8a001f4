import { Fragment } from 'react';
import type { Fact } from '../../api/types';
import { Badge } from '../../components/badge';
import { DialogButton } from '../../components/dialog-button';
import { Empty, PageHeader } from '../../components/page';
import { Paged } from '../../components/paged';
import { Offered } from '../../components/roles';
import { Table, type TableColumn } from '../../components/table';
import { formatTime, toTheSecond } from '../../format/time';
import { dimensionPath } from '../../navigation/paths';
import { Link } from '../../navigation/router';
import { SyncDialog } from './sync-dialog';

const COLUMNS: TableColumn<Fact>[] = [
  { heading: 'Facts', cell: ({ name }) => <strong>{name}</strong> },
  {
    heading: 'Table',
    cell: ({ table }) =>
      table ? <code>{`${table.schema}.${table.name}`}</code> : <span className="muted">Files only</span>,
  },
  {
    heading: 'Dimensions',
    kind: 'wide',
    cell: ({ lookups }) =>
      [...new Set(lookups.map(({ dimension }) => dimension))].map((name, place) => (
        <Fragment key={name}>
          {place > 0 && ', '}
          <Link to={dimensionPath(name)}>{name}</Link>
        </Fragment>
      )),
  },
  {
    heading: 'Last sync',
    cell: ({ table, syncedAt, behind }) =>
      table && (
        <>
          {syncedAt ? formatTime(toTheSecond(syncedAt), 'UTC') : 'Not synced yet'} {behind && <Badge word="overdue" />}
        </>
      ),
  },
  {
    heading: 'Action',
    cell: (fact) =>
      fact.table && (
        <Offered to="write">
          <DialogButton label="Sync…" aria-label={`Sync ${fact.name}`}>
            {(close) => <SyncDialog name={fact.name} onClose={close} />}
          </DialogButton>
        </Offered>
      ),
  },
];

export function FactsPage() {
  const none = (
    <Empty title="No facts">
      Register a fact table with <code>dimkeeper define-fact</code>, and it can be synced here.
    </Empty>
  );
  return (
    <>
      <PageHeader
        title="Facts"
        summary="A fact table is overdue when its dimensions have changed since its last sync."
      />
      <Paged<Fact> name="facts" url="/v1/facts" empty={none}>
        {(facts) => <Table label="Facts" columns={COLUMNS} rows={facts} />}
      </Paged>
    </>
  );
}
