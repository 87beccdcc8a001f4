import { useEffect, useId, useState, type ReactNode, type SyntheticEvent } from 'react';
import { createPortal } from 'react-dom';

interface DialogProps {
  title: string;
  wide?: boolean;
  /** Keeps it open while work that cannot be called back is under way. */
  locked?: boolean;
  /** What is typed in it is lost when it closes, so Escape asks first. */
  guarded?: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, wide, locked, guarded, onClose, children }: DialogProps) {
  const [dialog, setDialog] = useState<HTMLDialogElement | null>(null);
  const [isEdited, setEdited] = useState(false);
  const id = useId();
  useEffect(() => dialog?.showModal(), [dialog]);

  function cancel(event: SyntheticEvent) {
    event.stopPropagation();
    if (locked || (guarded && isEdited && !confirm('What you entered here will be lost. Close it?')))
      event.preventDefault();
  }

  // Its button may stand in a table, a form or a dialog. It takes no style from these, and submits or closes none.
  return createPortal(
    <dialog
      ref={setDialog}
      className={wide ? 'wide' : undefined}
      aria-labelledby={id}
      onChange={() => setEdited(true)}
      onCancel={cancel}
      onClose={(event) => (event.stopPropagation(), onClose())}
      onSubmit={(event) => event.stopPropagation()}
    >
      <h2 id={id}>{title}</h2>
      {children}
      <button type="button" className="quiet icon close" aria-label="Close" disabled={locked} onClick={onClose}>
        <svg viewBox="0 0 24 24" aria-hidden>
          <path d="m6 6 12 12M18 6 6 18" />
        </svg>
      </button>
    </dialog>,
    document.body,
  );
}
