import { useState } from 'react';
import { isOutage, problemOf } from './problem';
import { useAction, type Action, type Task } from './use-action';

/** A change that is first tried. `apply` is refused as `stale` where history has moved on since its preview. */
export interface Write<P> {
  preview: (task: Task) => Promise<P>;
  apply: (previewed: P, task: Task) => Promise<void>;
}

export interface WriteState<P> {
  previewing: Action<P>;
  applying: Action<void>;
  /** Set where the preview has taken the place of an outdated one: `unsure` if an answer to that one was lost. */
  renewed?: 'stale' | 'unsure';
  preview: (write: Write<P>) => void;
  apply: () => void;
  reset: () => void;
}

/** What is applied is the write that was previewed, whatever a form holds by then. */
export function useWrite<P>(): WriteState<P> {
  const previewing = useAction<P>();
  const applying = useAction<void>();
  const [{ write, renewed }, setLast] = useState<{ write?: Write<P> } & Pick<WriteState<P>, 'renewed'>>({});

  function preview(next: Write<P>, why?: typeof renewed) {
    setLast({ write: next, renewed: why });
    applying.reset();
    previewing.run('Previewing', next.preview);
  }

  function apply() {
    const { result } = previewing;
    if (!write || result === undefined || applying.progress) return;
    applying.run('Applying', (task) =>
      write.apply(result, task).catch((error: unknown) => {
        if (problemOf(error).code !== 'stale' || task.signal.aborted) throw error;
        preview(write, applying.problem && isOutage(applying.problem) ? 'unsure' : 'stale');
      }),
    );
  }

  function reset() {
    setLast({});
    previewing.reset();
    applying.reset();
  }

  return { previewing, applying, renewed, preview, apply, reset };
}

/** The fields of a write. An edit drops the preview, which no longer shows what they say. */
export function useFields<F extends object>(state: Pick<WriteState<unknown>, 'reset'>, initial: F) {
  const [fields, setFields] = useState(initial);
  function edit(change: Partial<F> | ((before: F) => Partial<F>)) {
    setFields((before) => ({ ...before, ...(typeof change === 'function' ? change(before) : change) }));
    state.reset();
  }
  return [fields, edit] as const;
}
