import { isPending } from '../../api/batches';
import { isOutage } from '../../api/problem';
import type { Batch, Page } from '../../api/types';
import { useResource } from '../../api/use-resource';
import type { WriteState } from '../../api/use-write';
import { useDimension } from '../../components/dimension-context';
import { batchPath, dimensionUrl } from '../../navigation/paths';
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

interface WithoutPreviewProps<P> {
  state: WriteState<P>;
  /** That of a file. */
  label?: string;
  onLoad: () => void;
}

/** A preview is answered in one request, which a proxy may cut off. A load is followed in many. */
export function WithoutPreview<P>({ state, label, onLoad }: WithoutPreviewProps<P>) {
  const { previewing, applying } = state;
  if (!previewing.problem || !isOutage(previewing.problem) || applying.progress) return null;
  return (
    <>
      {label && <SameLabel label={label} />}
      <div className="actions">
        <button type="button" onClick={onLoad}>
          Load it without a preview
        </button>
        <span className="muted">A load outlasts a proxy's timeout. The limits above hold, and it can be reverted.</span>
      </div>
    </>
  );
}

/** Only a preview tells whether the bytes were loaded before. Without one, the label is all there is to go by. */
function SameLabel({ label }: { label: string }) {
  const { data } = useResource<Page<Batch>>(dimensionUrl(useDimension().name, 'batches', { label }));
  const batch = data?.items.find((each) => each.status === 'applied' || isPending(each))?.id;
  if (!batch) return null;
  return (
    <p className="notice warnings" role="alert">
      <span>
        This may be loaded already: <Link to={batchPath(batch)}>batch {batch}</Link> has the same label.
      </span>
    </p>
  );
}

export function Accepted({ batch }: { batch: string }) {
  return (
    <p className="muted">
      It goes on if you leave this page. <Link to={batchPath(batch)}>Open batch {batch}</Link> to cancel it.
    </p>
  );
}
