import { isPending, POLL_INTERVAL } from '../../api/batches';
import type { Batch } from '../../api/types';
import { useResource } from '../../api/use-resource';
import { wasApplied } from '../../components/as-known';
import { Badge } from '../../components/badge';
import { BatchCounts } from '../../components/batch-counts';
import { BatchLink } from '../../components/batch-link';
import { DialogButton } from '../../components/dialog-button';
import { WithDimension } from '../../components/dimension-context';
import { Loaded } from '../../components/loaded';
import { PageHeader } from '../../components/page';
import { ProblemView } from '../../components/problem-view';
import { Offered } from '../../components/roles';
import { Value } from '../../components/value';
import { Time, ZoneNote } from '../../components/values';
import { batchUrl, dimensionPath } from '../../navigation/paths';
import { Link } from '../../navigation/router';
import { BatchLists } from './batch-lists';
import { PendingBatch } from './pending-batch';
import { RevertDialog } from './revert-dialog';

export function BatchPage({ id, tab }: { id: string; tab: string }) {
  const resource = useResource<Batch>(batchUrl(id), { again: (batch) => isPending(batch) && POLL_INTERVAL });
  return (
    <Loaded resource={resource}>
      {(batch) => (
        <WithDimension name={batch.dimension}>
          <BatchHeader id={id} batch={batch} />
          {isPending(batch) ? (
            <PendingBatch id={id} batch={batch} />
          ) : (
            <div className="rows">
              {batch.error && <ProblemView problem={{ title: 'Nothing of this batch was applied', ...batch.error }} />}
              <BatchCounts batch={batch} />
              <BatchLists id={id} batch={batch} tab={tab} />
            </div>
          )}
        </WithDimension>
      )}
    </Loaded>
  );
}

function BatchHeader({ id, batch }: { id: string; batch: Batch }) {
  const { dimension, status, mode, source, asOf, acceptedAt, label, scope, sentBy, reverts, revertedBy } = batch;
  const facts = {
    Status: <Badge word={status} />,
    Mode: mode,
    Source: source,
    Reverts: reverts && <BatchLink id={reverts} />,
    'Reverted by': revertedBy && <BatchLink id={revertedBy} />,
    Label: label && <Value value={label} />,
    Scope: scope && <Value value={scope} />,
    'As of': <Time value={asOf} />,
    Received: <Time value={acceptedAt} />,
    'Sent by': sentBy,
  };

  return (
    <>
      <PageHeader
        title={`Batch ${id}`}
        summary={<ZoneNote />}
        trail={[
          ['Dimensions', '/'],
          [dimension, dimensionPath(dimension)],
          ['Batches', dimensionPath(dimension, 'batches')],
        ]}
      >
        <Link className="button" to={dimensionPath(dimension)}>
          See the table
        </Link>
        {wasApplied(batch) && (
          <Link className="button" to={dimensionPath(dimension, '', { knownAfter: id })}>
            See it as known then
          </Link>
        )}
        {status === 'applied' && ['snapshot', 'incremental', 'correction', 'merge'].includes(mode) && (
          <Offered to="admin">
            <DialogButton label="Revert…">{(close) => <RevertDialog id={id} onClose={close} />}</DialogButton>
          </Offered>
        )}
      </PageHeader>
      <dl className="facts">
        {Object.entries(facts).map(
          ([name, fact]) =>
            fact && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{fact}</dd>
              </div>
            ),
        )}
      </dl>
    </>
  );
}
