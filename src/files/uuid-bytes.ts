import type { Cell } from '../values/cells.js';

export const UUID_BYTES = 16;

export function uuidOf(bytes: Uint8Array): string {
  return Buffer.from(bytes)
    .toString('hex')
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** A uuid's bytes may happen to be UTF-8 too, as those of the nil uuid are, and have then been read as text. */
export function asUuid(cell: Cell): Cell {
  return typeof cell === 'string' && Buffer.byteLength(cell) === UUID_BYTES ? uuidOf(Buffer.from(cell)) : cell;
}
