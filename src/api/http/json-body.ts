import type { Type } from '@nestjs/common';
import { validateSync } from 'class-validator';
import { malformedBody } from '../../files/refusals.js';
import { DimkeeperError } from '../../model/errors.js';
import { isJsonObject, JsonDepthError, JsonError, parseJson, type Json } from '../../values/json.js';
import { invalidRequest, unknownName } from './invalid-request.js';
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

/** A JSON object as a class with `class-validator` rules. A null property is one that is left out. */
export function readBody<T extends object>(
  Body: Type<T>,
  properties: readonly (keyof T & string)[],
  body: BodyText,
): T {
  const sent = parseBody(body);
  const hint = `Send an object with ${properties.map((name) => `\`${name}\``).join(', ')}. /docs describes each.`;
  if (!isJsonObject(sent)) throw invalidRequest('The body is not a JSON object.', hint);
  const stranger = Object.keys(sent).find((name) => !(properties as readonly string[]).includes(name));
  if (stranger !== undefined) throw unknownName('property', stranger, properties);
  const read = Object.assign(
    new Body(),
    Object.fromEntries(Object.entries(sent).filter(([, value]) => value !== null)),
  );
  const [fault] = validateSync(read, { stopAtFirstError: true });
  if (fault) throw invalidRequest(`${Object.values(fault.constraints ?? {})[0]}.`, hint);
  return read;
}
