import { MIMEType } from 'node:util';
import { DimkeeperError } from '../model/errors.js';
import { BUNDLE_TYPES, formatOf, MEDIA_TYPES } from '../model/file-names.js';

export { MEDIA_TYPES };

export const BODY_TYPES = [...Object.values(MEDIA_TYPES), ...Object.values(BUNDLE_TYPES)];

const KNOWN = new Map<string, string>([
  ...BODY_TYPES.map((type) => [type, type] as const),
  ['application/ndjson', MEDIA_TYPES.ndjson],
  ['application/jsonl', MEDIA_TYPES.ndjson],
  ['application/csv', MEDIA_TYPES.csv],
  ['application/x-parquet', MEDIA_TYPES.parquet],
  ['application/x-zip-compressed', BUNDLE_TYPES.zip],
]);

const BY_EXTENSION = { ...MEDIA_TYPES, zip: BUNDLE_TYPES.zip };

/** A part's format: as its stated type says, or else its name. */
export function typeOfPart(name: string, stated = ''): string | undefined {
  const format = formatOf(name, Object.keys(BY_EXTENSION) as (keyof typeof BY_EXTENSION)[]);
  return KNOWN.get(stated) ?? (format && BY_EXTENSION[format]);
}

/** The format and charset that a `Content-Type` names, or 415. */
export function readContentType(header: string | undefined): { mediaType: string; charset: string | undefined } {
  const type = attempt(() => new MIMEType(header ?? ''));
  if (type?.essence === 'application/vnd.ms-excel') throw oldWorkbook();
  const mediaType = KNOWN.get(type?.essence ?? '');
  if (!mediaType) {
    throw new DimkeeperError('unsupported_media_type', {
      detail: header ? `Rows cannot be read from ${header}.` : 'The request has no Content-Type.',
      hint: `Set Content-Type to one of ${BODY_TYPES.join(', ')}.`,
    });
  }
  const charset = isPacked(mediaType) ? undefined : (type?.params.get('charset') ?? undefined);
  if (charset !== undefined) checkCharset(charset);
  return { mediaType, charset };
}

export function checkCharset(charset: string): void {
  if (isCharset(charset)) return;
  throw new DimkeeperError('unsupported_media_type', {
    detail: `The charset "${charset.slice(0, 100)}" is not known.`,
    hint: 'Name one such as utf-8, utf-16, windows-1252 or shift_jis.',
  });
}

export const isCharset = (name: string): boolean => attempt(() => new TextDecoder(name)) !== undefined;

export function oldWorkbook(): DimkeeperError {
  return new DimkeeperError('unsupported_media_type', {
    detail: 'An .xls workbook cannot be read, nor can one that has a password.',
    hint: `Save it as .xlsx without a password and send it as ${MEDIA_TYPES.xlsx}. Send a CSV file as text/csv.`,
  });
}

function attempt<T>(make: () => T): T | undefined {
  try {
    return make();
  } catch {
    return undefined;
  }
}

/** A format that is compressed, and so holds several times the rows for its size. */
export const isPacked = (mediaType: string): boolean =>
  mediaType === MEDIA_TYPES.xlsx || mediaType === MEDIA_TYPES.parquet;
