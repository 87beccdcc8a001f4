import { useEffect, useState } from 'react';
import type { Upload } from '../../api/upload';
import { navigate } from '../../navigation/router';
import type { LoadSettings } from './load-settings';

export interface Handover {
  upload: Upload;
  /** Set where the user has seen a preview under these, and the load is to start. */
  approved?: LoadSettings;
}

let carried: Handover | undefined;

/** A file cannot go in an address, so it is carried to the next page here. */
export function navigateWithFile(path: string, handover: Handover): void {
  carried = handover;
  navigate(path);
}

export function useCarriedFile(): Handover | undefined {
  const [taken] = useState(carried);
  useEffect(() => void (carried = undefined), []);
  return taken;
}
