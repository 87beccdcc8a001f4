import type { Stats } from '../../api/types';
import { useResource, type Resource } from '../../api/use-resource';
import { KnownNotice, useKnownAfter } from '../../components/as-known';
import { ChangesChart } from '../../components/changes-chart';
import { DialogButton } from '../../components/dialog-button';
import { useDimension } from '../../components/dimension-context';
import { Figures } from '../../components/figures';
import { Loaded } from '../../components/loaded';
import { PageHeader, Tabs } from '../../components/page';
import { PendingBatches } from '../../components/pending-batches';
import { Offered } from '../../components/roles';
import { ZoneNote } from '../../components/values';
import { stepOn, type Period, type Step } from '../../format/periods';
import { eveOf } from '../../format/time';
import { dimensionPath, dimensionUrl } from '../../navigation/paths';
import { Link } from '../../navigation/router';
import { PullDialog, pulledSources } from '../load/pull-dialog';
import { BatchesTab } from './batches-tab';
import { DefinitionTab } from './definition-tab';
import { DiffTab } from './diff-tab';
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
      {stats.data?.overdue && (
        <p className="notice warnings pending" role="status">
          Overdue: a source has sent nothing for longer than its definition expects.
        </p>
      )}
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

function Overview({ stats }: { stats: Resource<Stats> }) {
  const { name, history, source } = useDimension();

  // The chart counts by each batch's time. Rows with times of their own fall elsewhere, so no diff would match a bar.
  function linkOf({ from }: Period, step: Step) {
    if (source.effectiveAt) return dimensionPath(name, 'batches');
    const to = stepOn(from, step);
    return dimensionPath(name, 'diff', { from: eveOf(from, history.grain), to: eveOf(to, history.grain) });
  }

  return (
    <section className="panel overview" aria-label="Overview">
      <Loaded resource={stats}>
        {(data) => (
          <>
            <Figures
              figures={{
                'Live members': data.live,
                'Members ever': data.members,
                Versions: data.versions,
                Batches: data.batches,
                Inferred: data.inferred > 0 && data.inferred,
                Retired: data.retired > 0 && data.retired,
              }}
            />
            {data.changes.length > 0 ? (
              <ChangesChart stats={data} linkOf={(period) => linkOf(period, data.step)} />
            ) : (
              <p className="no-chart">No changes yet</p>
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}
