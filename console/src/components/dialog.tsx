import { useEffect, useId, useState, type ReactNode } from 'react';

interface DialogProps {
  title: string;
  wide?: boolean;
  /** Keeps it open while work that cannot be called back is under way. */
  locked?: boolean;
  onClose: () => void;
  /** Gets the function that closes it, which gives the focus back to what opened it. */
  children: (close: () => void) => ReactNode;
}

export function Dialog({ title, wide, locked, onClose, children }: DialogProps) {
  const [dialog, setDialog] = useState<HTMLDialogElement | null>(null);
  const id = useId();
  const close = () => dialog?.close();
  useEffect(() => dialog?.showModal(), [dialog]);
  return (
    <dialog
      ref={setDialog}
      className={wide ? 'wide' : undefined}
      aria-labelledby={id}
      onCancel={(event) => locked && event.preventDefault()}
      onClose={onClose}
    >
      <h2 id={id}>{title}</h2>
      {children(close)}
      <button type="button" className="quiet icon close" aria-label="Close" disabled={locked} onClick={close}>
        <svg viewBox="0 0 24 24" aria-hidden>
          <path d="m6 6 12 12M18 6 6 18" />
        </svg>
      </button>
    </dialog>
  );
}
