import { batchPath } from '../navigation/paths';
import { Link } from '../navigation/router';
import { Value } from './value';

export function BatchLink({ id, label }: { id: string; label?: string | null }) {
  return (
    <>
      <Link className="batch" to={batchPath(id)}>
        Batch {id}
      </Link>{' '}
      {label && (
        <span className="muted batch-label">
          <Value value={label} />
        </span>
      )}
    </>
  );
}
