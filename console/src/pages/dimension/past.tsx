import { useAppliedBatches, useKnownAfter } from '../../components/as-known';
import { useDimension } from '../../components/dimension-context';
import { axisTime } from '../../format/time';

type PastQuery = { seen: true } | { knownAfter: string };

/**
 * What a read of a past time takes, once that is clear. When a member was first seen is known only as of now, which
 * is also what was known after the latest batch.
 */
export function usePastQuery(): PastQuery | undefined {
  const knownAfter = useKnownAfter();
  const batches = useAppliedBatches();
  // Batches are listed as they were sent, which need not be how they were applied.
  const latest = batches?.toSorted((a, b) => axisTime(b.appliedAt!) - axisTime(a.appliedAt!))[0];
  if (!knownAfter || knownAfter === latest?.id) return { seen: true };
  return batches && { knownAfter };
}

/** Says why a list that is read without `seen` differs from what the source had. */
export function UnseenNote({ query }: { query: PastQuery }) {
  if (useDimension().history.firstVersionFrom !== 'startOfTime' || 'seen' in query) return null;
  return (
    <p className="notice warnings pending" role="status">
      As known after an earlier batch, every member counts from the start of time. So a past table also lists members
      that were first seen later, and a diff does not show them as added.
    </p>
  );
}
