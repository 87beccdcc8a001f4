import type { BusinessKey } from '../model/value.js';
import { invalidValue, type ValueFault } from './cells.js';

/** An entry of a PostgreSQL index holds about 2,700 bytes. */
const MAX_KEY_BYTES = 2000;

export function keyLengthFault(key: BusinessKey): ValueFault | undefined {
  let length = 0;
  for (const part of key) length += part?.length ?? 0;
  if (length * 3 <= MAX_KEY_BYTES || Buffer.byteLength(key.join('')) <= MAX_KEY_BYTES) return undefined;
  return invalidValue(key.join(', '), `is a key of over ${MAX_KEY_BYTES} bytes. Shorten it, or send a hash of it.`);
}
