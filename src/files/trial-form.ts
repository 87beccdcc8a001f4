// The body of a trial: the text fields `definition` and `charset`, and then one file.
import { Readable } from 'node:stream';
import type { Limits } from '../config/limits.js';
import { DimkeeperError } from '../model/errors.js';
import { BUNDLE_TYPES, isGzipped } from '../model/file-names.js';
import type { SpooledBody } from '../model/rows.js';
import { discard, store } from './body-store.js';
import { checkCharset, MEDIA_TYPES, typeOfPart } from './media-types.js';
import { type BundledFile, filesOfForm, type FormTexts } from './parts/bundles.js';
import { listNames, malformedBody } from './refusals.js';
import { spool, type SpoolOptions, takeIn } from './spool.js';

export interface TrialForm {
  /** Its text. */
  definition: string;
  /** The file as if it had been sent alone. The caller must `discard` it. */
  body: SpooledBody;
}

const TEXTS = ['definition', 'charset'];
/** A text that is cut here is still too long for a definition, and is refused as that. */
const TEXT_BYTES = 2 ** 22;

const HINT =
  'Send multipart/form-data with the text field "definition", optionally "charset", and then one file (with curl, -F "definition=<customer.json" -F file=@customers.csv).';

export async function spoolTrialForm(source: Readable, options: SpoolOptions, limits: Limits): Promise<TrialForm> {
  const { contentType = '' } = options;
  if (contentType.split(';')[0]!.trim().toLowerCase() !== BUNDLE_TYPES.form)
    throw new DimkeeperError('unsupported_media_type', { detail: 'The body of a trial is a form.', hint: HINT });
  const stored = await store(takeIn(source, options, limits).bytes);
  try {
    return await readForm({ mediaType: BUNDLE_TYPES.form, charset: undefined, ...stored }, contentType, limits);
  } finally {
    await discard(stored);
  }
}

async function readForm(form: SpooledBody, contentType: string, limits: Limits): Promise<TrialForm> {
  const texts = new Map<string, string>();
  const take: FormTexts['take'] = (name, value, followsFile) => {
    if (value === undefined) {
      const detail = `The form's field ${listNames([name])} is in a charset that cannot be read.`;
      return new DimkeeperError('unsupported_media_type', { detail, hint: 'Send it as UTF-8.' });
    }
    if (TEXTS.includes(name) && !texts.has(name) && !followsFile) return void texts.set(name, value);
    return malformedBody(`The form's field ${listNames([name])} is unknown, repeated or after the file.`, HINT);
  };
  let body: SpooledBody | undefined;
  try {
    for await (const file of filesOfForm(form, contentType, { mostBytes: TEXT_BYTES, take })) {
      if (body) throw malformedBody('The form has more than one file.', `Put part files in a zip. ${HINT}`);
      if (!texts.has('definition')) throw malformedBody('The form has no text field "definition".', HINT);
      body = await spoolFile(file, texts.get('charset')?.trim(), limits);
    }
  } catch (error) {
    if (body) await discard(body);
    throw error;
  }
  if (!body) throw malformedBody('The form has no file.', HINT);
  return { definition: texts.get('definition')!, body };
}

/** Only its name counts, since a browser states whatever type the desktop has for it. */
async function spoolFile({ name, bytes }: BundledFile, charset: string | undefined, limits: Limits) {
  if (charset) checkCharset(charset);
  const contentType = (typeOfPart(name) ?? MEDIA_TYPES.csv) + (charset ? `; charset=${charset}` : '');
  const source = Readable.from(bytes);
  try {
    return await spool(source, { contentType, contentEncoding: isGzipped(name) ? 'gzip' : undefined }, limits);
  } finally {
    source.destroy();
  }
}
