import type { Limits } from '../config/limits.js';
import { DimkeeperError } from '../model/errors.js';

export function malformedBody(detail: string, hint: string, cause?: unknown): DimkeeperError {
  return new DimkeeperError('malformed_body', { detail, hint }, { cause });
}

const LIMITS = {
  bodyBytes: ['bytes', 'Split the file'],
  unpackRatio: ['times its packed size', 'Send it without compression'],
  rows: ['rows', 'Split the file'],
  parts: ['files', 'Write fewer and larger part files'],
  fieldLength: ['characters', 'Shorten the value'],
  rowLength: ['characters', 'Leave out the fields that are not needed'],
  columns: ['fields', 'Leave out the fields that are not needed'],
  jsonDepth: ['levels of nesting', 'Flatten the value'],
  workbookBytes: ['bytes once unpacked', 'Save it as CSV'],
  rowGroupBytes: ['bytes once unpacked', 'Write the file with smaller row groups'],
} as const satisfies Partial<Record<keyof Limits, readonly [unit: string, remedy: string]>>;

/** `what` is the subject of a sentence, such as "Line 7". */
export function overLimit(what: string, name: keyof typeof LIMITS, limits: Limits): DimkeeperError {
  const [unit, remedy] = LIMITS[name];
  return new DimkeeperError('limit_exceeded', {
    detail: `${what} is over the limit of ${limits[name].toLocaleString('en-US')} ${unit} (${name}).`,
    hint: `${remedy}, or have the service's ${name} limit raised.`,
  });
}

/** Below this size an archive does no harm, however well it packs. */
const HARMLESS_BYTES = 32 * 2 ** 20;

export function isArchiveBomb(packedBytes: number, unpackedBytes: number, limits: Limits): boolean {
  return unpackedBytes > HARMLESS_BYTES && unpackedBytes > packedBytes * limits.unpackRatio;
}

/** Users' names for a message: quoted, and cut short where they are long or many. */
export function listNames(names: readonly string[], most = 20): string {
  const shown = names.slice(0, most).map((name) => JSON.stringify(name.length > 70 ? `${name.slice(0, 70)}…` : name));
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

/** The same refusal, with the name of the part file that it is about. */
export function inPart(name: string, error: unknown): unknown {
  if (!(error instanceof DimkeeperError)) return error;
  const detail = `In ${JSON.stringify(name)}: ${error.details.detail}`;
  return new DimkeeperError(error.code, { ...error.details, detail }, { cause: error.cause });
}
