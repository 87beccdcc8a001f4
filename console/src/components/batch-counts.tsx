import type { Batch } from '../api/types';
import { formatCount } from '../format/numbers';
import { Warnings } from './problem-view';

const MEANINGS: Record<string, string | undefined> = {
  late: 'Older than the latest stored row of their member',
  corrected: 'Replaced other values at the same instant',
  versioned: 'Their intervals changed',
  overwritten: 'Only their values or marks changed',
  retired: 'No longer valid at any time. Their keys still join',
};

export function BatchCounts({ batch: { mode, rows, members, versions, warnings } }: { batch: Batch }) {
  return (
    <>
      <div className="counts">
        {!['revert', 'rebuild', 'unseal'].includes(mode) && <CountGroup title="Rows" counts={rows} />}
        <CountGroup title="Members" counts={members} />
        <CountGroup title="Versions" counts={versions} />
      </div>
      <Warnings warnings={warnings} />
    </>
  );
}

function CountGroup({ title, counts }: { title: string; counts: Record<string, number> }) {
  return (
    <section className="panel" aria-label={title}>
      <h3>{title}</h3>
      <dl>
        {Object.entries(counts).map(([name, count]) => (
          <div key={name} className={count === 0 ? 'zero' : undefined} data-count={name} title={MEANINGS[name]}>
            <dt>{name}</dt>
            <dd>{formatCount(count)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
