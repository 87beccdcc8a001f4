import type { Stats } from '../../api/types';
import { useResource } from '../../api/use-resource';
import { KnownNotice, useKnownAfter } from '../../components/as-known';
import { DialogButton } from '../../components/dialog-button';
import { useDimension } from '../../components/dimension-context';
import { PageHeader, Tabs } from '../../components/page';
import { PendingBatches } from '../../components/pending-batches';
import { Offered } from '../../components/roles';
import { ZoneNote } from '../../components/values';
import { dimensionPath, dimensionUrl } from '../../navigation/paths';
import { Link } from '../../navigation/router';
import { PullDialog, pulledSources } from '../load/pull-dialog';
import { BatchesTab } from './batches-tab';
import { DefinitionTab } from './definition-tab';
import { DiffTab } from './diff-tab';
import { OverdueNotice } from './overdue-notice';
import { Overview } from './overview';
import { TableTab } from './table-tab';

const TABS = { '': 'Table', diff: 'Diff', batches: 'Batches', definition: 'Definition' };
type Tab = keyof typeof TABS;

export const isDimensionTab = (page: string): page is Tab => Object.hasOwn(TABS, page);

export function DimensionPage({ tab }: { tab: Tab }) {
  const dimension = useDimension();
  const { name, table } = dimension;
  const knownAfter = useKnownAfter();
  const stats = useResource<Stats>(dimensionUrl(name, 'stats'));
  return (
    <>
      <PageHeader
        title={name}
        trail={[['Dimensions', '/']]}
        summary={
          <>
            Kept in <code>{`${table.schema}.${table.name}`}</code>. <ZoneNote />
          </>
        }
      >
        <Offered to="write">
          {pulledSources(dimension).length > 0 && (
            <DialogButton label="Pull…">{(close) => <PullDialog onClose={close} />}</DialogButton>
          )}
          <Link className="button primary" to={dimensionPath(name, 'load')}>
            Load a file
          </Link>
        </Offered>
      </PageHeader>
      {stats.data?.overdue && <OverdueNotice />}
      <PendingBatches />
      {knownAfter && (tab === '' || tab === 'diff') ? <KnownNotice batch={knownAfter} /> : <Overview stats={stats} />}
      <Tabs
        label="Views"
        current={dimensionPath(name, tab)}
        tabs={Object.entries(TABS).map(([page, label]) => [label, dimensionPath(name, page)])}
      />
      {tab === '' && <TableTab />}
      {tab === 'diff' && <DiffTab latest={stats.data?.changes.at(-1)?.from} waiting={stats.loading && !stats.data} />}
      {tab === 'batches' && <BatchesTab />}
      {tab === 'definition' && <DefinitionTab />}
    </>
  );
}
