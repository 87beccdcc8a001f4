import type { KeyColumn } from '../model/definition.js';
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

/** The first part that leaves a key empty, if any does. An empty key names no member. */
export function emptyPartOf(parts: readonly KeyColumn[], key: BusinessKey): KeyColumn | undefined {
  for (let i = 0; i < parts.length; i++) if (!key[i] && !parts[i]!.nullable) return parts[i];
  return undefined;
}
