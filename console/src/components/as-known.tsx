import type { Batch, Page } from '../api/types';
import { useResource } from '../api/use-resource';
import { setFilter } from '../navigation/paging';
import { dimensionUrl } from '../navigation/paths';
import { useParameter } from '../navigation/router';
import { BatchLink } from './batch-link';
import { useDimension } from './dimension-context';
import { Field } from './field';

const LISTED = 100;

/** The batch after which the page shows what was known, or empty for what is known now. */
export const useKnownAfter = (): string => useParameter('knownAfter');

/** What a read of a past time takes. When a member was first seen is known only as of now. */
export const pastQuery = (knownAfter: string) => (knownAfter ? { knownAfter } : { seen: true });

export const wasApplied = ({ status }: Batch): boolean => status === 'applied' || status === 'reverted';

/** It lists the latest batches. An older one's own page leads here. */
export function KnownField() {
  const knownAfter = useKnownAfter();
  const { data } = useResource<Page<Batch>>(dimensionUrl(useDimension().name, 'batches', { limit: LISTED }));
  const labels = new Map(data?.items.filter(wasApplied).map(({ id, label }) => [id!, label]));
  if (knownAfter && !labels.has(knownAfter)) labels.set(knownAfter, null);
  return (
    <Field label="As known">
      <select className="known" value={knownAfter} onChange={({ target }) => setFilter({ knownAfter: target.value })}>
        <option value="">Now</option>
        {[...labels].map(([id, label]) => (
          <option key={id} value={id}>
            After batch {id}
            {label && `: ${label}`}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function KnownNotice({ batch }: { batch: string }) {
  const isStretched = useDimension().history.firstVersionFrom === 'startOfTime';
  return (
    <div className="notice warnings" role="status">
      <p>
        This is what was known after <BatchLink id={batch} /> was applied. Later batches play no part.
        {isStretched && ' At a past date it also counts members that were first seen after that date.'}
      </p>
      <div className="actions">
        <button type="button" onClick={() => setFilter({ knownAfter: undefined })}>
          Show what is known now
        </button>
      </div>
    </div>
  );
}
