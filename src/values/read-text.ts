import type { ValueType } from '../model/definition.js';
import type { Value } from '../model/value.js';
import { invalidValue, type Spelling, type ValueFault } from './cells.js';
import { withoutFormula } from './export-habits.js';
import { NULL_LIKE } from './value-warnings.js';

/** Text without these is in NFC already, and PostgreSQL takes it. */
const NEEDS_CARE = /[^\t-\u02ff]/;
const LONE_SURROGATE = /\p{Cs}/u;
/** Putting a run of marks in order takes quadratic time. Unicode's stream-safe text has at most 30. */
const PILED_MARKS = /(?<!\p{M})\p{M}{256}/u;

/** Why PostgreSQL cannot hold the text, if it cannot. */
export function unstorable(text: string): ValueFault | undefined {
  if (text.includes('\0'))
    return invalidValue(text, 'holds a NUL character, which PostgreSQL cannot store. Remove it, or check the charset.');
  if (LONE_SURROGATE.test(text))
    return invalidValue(text, 'holds half of a character (a lone surrogate). Do not cut text inside a character.');
  return undefined;
}

export function textReader(
  { exact, case: letterCase, maxLength }: ValueType,
  { warn }: Spelling,
): (text: string) => Value | ValueFault {
  return (sent) => {
    let text = exact ? sent : withoutFormula(sent.trim());
    if (text === '') return exact ? text : null;
    if (text === 'NULL' || text === '\\N') warn(NULL_LIKE);
    if (NEEDS_CARE.test(text)) {
      const fault = unstorable(text);
      if (fault) return fault;
      if (!exact && PILED_MARKS.test(text))
        return invalidValue(text, 'has over 255 accents on one letter. Remove them, or make the column exact.');
      if (!exact) text = text.normalize();
    }
    if (letterCase) {
      text = letterCase === 'upper' ? text.toUpperCase() : text.toLowerCase();
      if (!exact && NEEDS_CARE.test(text)) text = text.normalize();
    }
    if (maxLength === undefined || !isLongerThan(text, maxLength)) return text;
    return invalidValue(text, `is longer than ${maxLength} characters. Shorten it, or raise the column's maxLength.`);
  };
}

/** PostgreSQL counts code points, and one of those is one or two of a string's units. */
function isLongerThan(text: string, length: number): boolean {
  return text.length > length && (text.length > 2 * length || Array.from(text).length > length);
}
