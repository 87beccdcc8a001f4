import { useEffect } from 'react';

let loss: string | false = false;

/** Whether the user agrees to leave the page, if there is anything to ask. */
export const mayLeave = (): boolean => !loss || confirm(`${loss} Leave this page?`);

/** Asks before the page is left, while `what` says what that would lose. */
export function useLeaveWarning(what: string | false): void {
  useEffect(() => {
    if (!what) return;
    const ask = (event: Event) => event.preventDefault();
    loss = what;
    addEventListener('beforeunload', ask);
    return () => {
      loss = false;
      removeEventListener('beforeunload', ask);
    };
  }, [what]);
}
