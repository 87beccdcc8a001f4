import { useEffect, useRef, type ReactNode, type SubmitEvent } from 'react';
import type { Write, WriteState } from '../api/use-write';
import { useOnMount } from '../use-on-mount';
import { ActionStatus, WriteStatus } from './action-status';

interface WriteFormProps<P> {
  state: WriteState<P>;
  /** The write that the fields describe now. */
  write: Write<P>;
  /** The button that makes it. */
  verb: string;
  danger?: boolean;
  /** Previews at once, for a write that needs nothing filled in. */
  eager?: boolean;
  show: (previewed: P) => ReactNode;
  /** Ways out of a failure. */
  remedies?: ReactNode;
  children?: ReactNode;
}

const RENEWALS = {
  stale: 'The dimension changed after your preview, so nothing was applied. This is a new preview: check it again.',
  unsure:
    'The dimension has changed, perhaps by your last try, whose answer was lost. This is a preview of doing it again.',
};

/** Fields, a preview of what they would do, and the button that does it. Whoever edits a field resets `state`. */
export function WriteForm<P>({ state, write, verb, danger, eager, show, remedies, children }: WriteFormProps<P>) {
  const { previewing, applying, renewed } = state;
  const { result } = previewing;
  const isReady = result !== undefined && !applying.progress;

  useOnMount(() => eager && state.preview(write));

  // On a long form the answer would come off the screen.
  const actions = useRef<HTMLDivElement>(null);
  const isAsked = useRef(false);
  useEffect(() => {
    if (isAsked.current && !previewing.progress) actions.current?.scrollIntoView({ block: 'start' });
    isAsked.current &&= previewing.progress !== undefined;
    // A remedy that had the focus has gone with its problem.
    if (previewing.progress && document.activeElement === document.body)
      actions.current?.querySelector('button')?.focus({ preventScroll: true });
  }, [previewing.progress]);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (applying.progress) return;
    isAsked.current = true;
    state.preview(write);
  }

  return (
    <form className="rows" onSubmit={submit}>
      {children && (
        <fieldset className="rows" disabled={applying.progress !== undefined}>
          {children}
        </fieldset>
      )}
      <div className="actions held" ref={actions}>
        <button className={result === undefined ? 'primary' : undefined}>Preview</button>
        <button
          type="button"
          className={isReady ? (danger ? 'danger' : 'primary') : undefined}
          aria-disabled={!isReady}
          onClick={state.apply}
        >
          {verb}
        </button>
      </div>
      {renewed && (
        <p className="notice warnings" role="alert">
          {RENEWALS[renewed]}
        </p>
      )}
      <ActionStatus action={previewing} />
      <WriteStatus action={applying} />
      {remedies}
      <span className="unseen" role="status">
        {result !== undefined && 'The preview is ready.'}
      </span>
      {result !== undefined && (
        <section className="rows" aria-label="Preview">
          <h2>What would change</h2>
          {show(result)}
        </section>
      )}
    </form>
  );
}
