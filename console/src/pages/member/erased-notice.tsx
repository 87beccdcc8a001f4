import { wholeList } from '../../api/request';
import type { Erasure, Version } from '../../api/types';
import { useResource } from '../../api/use-resource';
import { useDimension } from '../../components/dimension-context';
import { sameValue } from '../../format/values';
import { dimensionUrl } from '../../navigation/paths';

/** It reads all erasures. The service has no search of them by key, which would confirm a guess at an erased one. */
export function ErasedNotice({ member }: { member: Version['key'] }) {
  const { data = [] } = useResource(dimensionUrl(useDimension().name, 'erasures'), { fetcher: wholeList<Erasure> });
  const erased = new Set(data.filter(({ key }) => sameValue(key, member)).flatMap(({ attributes }) => attributes));
  if (erased.size === 0) return null;
  return (
    <p className="notice warnings">
      These values of the member were erased, and loads pass them over: {[...erased].join(', ')}.
    </p>
  );
}
