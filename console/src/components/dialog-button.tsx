import { useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';

interface DialogButtonProps {
  label: ReactNode;
  className?: string;
  'aria-label'?: string;
  /** The dialog, given the function that closes it. */
  children: (onClose: () => void) => ReactNode;
}

/** A button that opens a dialog, and takes the focus back from it. */
export function DialogButton({ label, children, ...rest }: DialogButtonProps) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  function close() {
    flushSync(() => setOpen(false));
    button.current?.focus();
  }
  return (
    <>
      <button ref={button} type="button" aria-haspopup="dialog" onClick={() => setOpen(true)} {...rest}>
        {label}
      </button>
      {open && children(close)}
    </>
  );
}
