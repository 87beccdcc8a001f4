import { useEffect, useRef, useState } from 'react';
import { problemOf } from './problem';
import type { Problem } from './types';

export interface Progress {
  label: string;
  /** From 0 to 1, where it is known. */
  share?: number;
}

export interface Task {
  signal: AbortSignal;
  report: (progress: Progress) => void;
}

interface ActionState<T> {
  /** Set while it runs. */
  progress?: Progress;
  result?: T;
  problem?: Problem;
}

export interface Action<T> extends ActionState<T> {
  run: (label: string, work: (task: Task) => Promise<T>) => void;
  reset: () => void;
}

/** Work that the user starts. Starting again, resetting or leaving the page drops the run before. */
export function useAction<T>(): Action<T> {
  const [state, setState] = useState<ActionState<T>>({});
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);

  function reset() {
    running.current?.abort();
    setState({});
  }

  function run(label: string, work: (task: Task) => Promise<T>) {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    const show = (next: ActionState<T>) => {
      if (!signal.aborted) setState(next);
    };
    show({ progress: { label } });
    work({ signal, report: (progress) => show({ progress }) }).then(
      (result) => show({ result }),
      (error: unknown) => show({ problem: problemOf(error) }),
    );
  }

  return { ...state, run, reset };
}
