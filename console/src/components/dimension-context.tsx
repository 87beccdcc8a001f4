import { createContext, use, type ReactNode } from 'react';
import type { Dimension } from '../api/types';
import { useResource } from '../api/use-resource';
import { dimensionUrl } from '../navigation/paths';
import { Loaded } from './loaded';

export const DimensionContext = createContext<Dimension | null>(null);

/** Fetches a definition, which the keys, times and columns inside are shown by. */
export function WithDimension({ name, children }: { name: string; children: ReactNode }) {
  const dimension = useResource<Dimension>(dimensionUrl(name));
  return <Loaded resource={dimension}>{(data) => <DimensionContext value={data}>{children}</DimensionContext>}</Loaded>;
}

export function useDimension(): Dimension {
  const dimension = use(DimensionContext);
  if (!dimension) throw new Error('This component belongs inside WithDimension.');
  return dimension;
}
