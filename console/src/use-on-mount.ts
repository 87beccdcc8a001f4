import { useEffect, useEffectEvent } from 'react';

/** For work that a component starts by itself, once, with what it had at first. */
export function useOnMount(start: () => unknown): void {
  const begin = useEffectEvent(start);
  useEffect(() => void begin(), []);
}
