import { batchPath } from '../../navigation/paths';
import { Link } from '../../navigation/router';

export function Repeated({ batch }: { batch: string }) {
  return (
    <p className="notice warnings" role="alert">
      <span>
        This file is already <Link to={batchPath(batch)}>batch {batch}</Link>. Loaded again it is a second batch, and
        reverting one of the two leaves the other's rows in force.
      </span>
    </p>
  );
}

/** A preview is answered in one request, which a proxy may cut off. A load is followed in many. */
export function WithoutPreview({ onLoad }: { onLoad: () => void }) {
  return (
    <div className="actions">
      <button type="button" onClick={onLoad}>
        Load it without a preview
      </button>
      <span className="muted">A load outlasts a proxy's timeout. The limits above hold, and it can be reverted.</span>
    </div>
  );
}
