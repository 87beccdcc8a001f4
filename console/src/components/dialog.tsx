import { useEffect, useId, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';

interface DialogProps {
  title: string;
  wide?: boolean;
  /** Keeps it open while work that cannot be called back is under way. */
  locked?: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, wide, locked, onClose, children }: DialogProps) {
  const [dialog, setDialog] = useState<HTMLDialogElement | null>(null);
  const id = useId();
  useEffect(() => dialog?.showModal(), [dialog]);
  // Its button may stand in a table or a form. It takes no style from these, and submits no form but its own.
  return createPortal(
    <dialog
      ref={setDialog}
      className={wide ? 'wide' : undefined}
      aria-labelledby={id}
      onCancel={(event) => locked && event.preventDefault()}
      onClose={onClose}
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
