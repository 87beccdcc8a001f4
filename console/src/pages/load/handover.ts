import type { Upload } from '../../api/upload';
import { navigate } from '../../navigation/router';

let carried: { path: string; upload: Upload } | undefined;

/** A file cannot go in an address, so it is carried to the next page here. */
export function navigateWithFile(path: string, upload: Upload): void {
  carried = { path, upload };
  navigate(path);
}

export function carriedFile(): Upload | undefined {
  return carried?.path === location.pathname ? carried.upload : undefined;
}

export function dropCarriedFile(): void {
  carried = undefined;
}
