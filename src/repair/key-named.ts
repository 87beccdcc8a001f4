import type { Dimension } from '../model/definition.js';
import { invalidRequest } from '../model/errors.js';
import type { BusinessKey } from '../model/value.js';
import { ValueFault } from '../values/cells.js';
import { keyReader } from '../values/request-values.js';

/** The business key in a request's `key`, or 400. */
export function keyNamed({ definition }: Dimension, sent: unknown): BusinessKey {
  const key = keyReader(definition)(sent);
  if (key instanceof ValueFault)
    throw invalidRequest(`key: ${key.message}`, "Send the key as the dimension's rows have it.");
  if (!key) throw invalidRequest('`key` is empty.', "Give the member's business key.");
  return key;
}
