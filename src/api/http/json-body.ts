import { malformedBody } from '../../files/refusals.js';
import { DimkeeperError } from '../../model/errors.js';
import { JsonDepthError, JsonError, parseJson, type Json } from '../../values/json.js';
import type { BodyText } from './read-text.js';

/** Loses no digit. */
export function parseBody({ text, maxDepth }: BodyText): Json {
  try {
    return parseJson(text, maxDepth);
  } catch (error) {
    if (error instanceof JsonDepthError) {
      const detail = `The body is over the limit of ${maxDepth} levels of nesting (jsonDepth).`;
      throw new DimkeeperError('limit_exceeded', { detail, hint: 'Flatten it.' });
    }
    throw error instanceof JsonError
      ? malformedBody(`The body is not valid JSON. ${error.message}.`, 'Correct it there.')
      : error;
  }
}
