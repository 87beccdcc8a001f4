import type { ReactNode } from 'react';
import type { WriteState } from '../api/use-write';
import { Dialog } from './dialog';

interface WriteDialogProps {
  title: string;
  about: ReactNode;
  state: Pick<WriteState<unknown>, 'applying'>;
  onClose: () => void;
  children: ReactNode;
}

/** A dialog around a `WriteForm`. It stays open while the write is under way, since that cannot be called back. */
export function WriteDialog({ title, about, state, onClose, children }: WriteDialogProps) {
  return (
    <Dialog title={title} wide guarded locked={state.applying.progress !== undefined} onClose={onClose}>
      <p className="muted">{about}</p>
      {children}
    </Dialog>
  );
}
