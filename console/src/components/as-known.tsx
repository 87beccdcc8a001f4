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

export const wasApplied = ({ status }: Batch): boolean => status === 'applied' || status === 'reverted';

/** The dimension's newest batches that were applied. It is undefined until the first answer. */
export function useAppliedBatches(): Batch[] | undefined {
  const { data, problem } = useResource<Page<Batch>>(dimensionUrl(useDimension().name, 'batches', { limit: LISTED }));
  return data?.items.filter(wasApplied) ?? (problem && []);
}

/** It lists the latest batches. An older one's own page leads here. */
export function KnownField() {
  const knownAfter = useKnownAfter();
  const labels = new Map(useAppliedBatches()?.map(({ id, label }) => [id!, label]));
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
  return (
    <div className="notice warnings" role="status">
      <p>
        This is what was known after <BatchLink id={batch} /> was applied. Later batches play no part.
      </p>
      <div className="actions">
        <button type="button" onClick={() => setFilter({ knownAfter: undefined })}>
          Show what is known now
        </button>
      </div>
    </div>
  );
}
