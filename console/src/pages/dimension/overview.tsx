import type { Period, Stats, Trend } from '../../api/types';
import { useResource, type Resource } from '../../api/use-resource';
import { ChangesChart } from '../../components/changes-chart';
import { useDimension } from '../../components/dimension-context';
import { Figures } from '../../components/figures';
import { Loaded } from '../../components/loaded';
import { stepOn } from '../../format/periods';
import { eveOf } from '../../format/time';
import { dimensionPath, dimensionUrl } from '../../navigation/paths';

/** A trend reads all of history. Past this size the chart shows what the batches counted, which costs nothing. */
const MOST_VERSIONS_FOR_TREND = 50_000;

const NO_CHANGES = <p className="no-chart">No changes yet</p>;

export function Overview({ stats }: { stats: Resource<Stats> }) {
  // A mark has no time, so a trend has no such deletions. Batches count them.
  const marksDeleted = useDimension().history.onDelete === 'markDeleted';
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
            {data.versions <= MOST_VERSIONS_FOR_TREND && !marksDeleted ? <TrendChart /> : <BatchesChart {...data} />}
          </>
        )}
      </Loaded>
    </section>
  );
}

/** Each bar opens the diff that it counts. */
function TrendChart() {
  const { name, history } = useDimension();
  const diffOf = ({ from }: Period, { step }: Trend) =>
    dimensionPath(name, 'diff', { from: eveOf(from, history.grain), to: eveOf(stepOn(from, step), history.grain) });
  return (
    <Loaded resource={useResource<Trend>(dimensionUrl(name, 'trend'))}>
      {(trend) =>
        trend.periods.length === 0 ? (
          NO_CHANGES
        ) : (
          <ChangesChart trend={trend} title="Changes" linkOf={(period) => diffOf(period, trend)} />
        )
      }
    </Loaded>
  );
}

/** A member counts once for each batch that changed it, so no diff would match a bar. */
function BatchesChart({ step, changes }: Stats) {
  const batches = dimensionPath(useDimension().name, 'batches');
  if (changes.length === 0) return NO_CHANGES;
  return <ChangesChart trend={{ step, periods: changes }} title="What batches did," linkOf={() => batches} />;
}
