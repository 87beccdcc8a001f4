/** What all indexes of the process may hold at once: about twelve million versions. */
export const BUDGET_BYTES = 448 * 2 ** 20;

/** The bytes in one file's indexes, and in all of the process's. The counters stay shared when handed to a thread. */
export interface IndexAccount {
  own: Int32Array;
  all: Int32Array;
}

const counter = () => new Int32Array(new SharedArrayBuffer(4));
const all = counter();

/** For the main thread, which must also settle it: a thread that is ended cannot. */
export const openAccount = (): IndexAccount => ({ own: counter(), all });

export function reserve({ own, all }: IndexAccount, bytes: number): boolean {
  const fits = Atomics.add(all, 0, bytes) + bytes <= BUDGET_BYTES;
  if (fits) Atomics.add(own, 0, bytes);
  else Atomics.sub(all, 0, bytes);
  return fits;
}

export function settle({ own, all }: IndexAccount): void {
  Atomics.sub(all, 0, Atomics.exchange(own, 0, 0));
}
