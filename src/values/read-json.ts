import type { Value } from '../model/value.js';
import { invalidValue, ValueFault } from './cells.js';
import { ExactNumber, JsonError, parseJson, type Json } from './json.js';
import { plainNumber } from './number-spellings.js';
import { unstorable } from './read-text.js';

/** `jsonb` holds 255 MiB, and takes up to ten bytes for a character of JSON. */
const MAX_LENGTH = 16 * 2 ** 20;

/** A JSON document in canonical text. JSON's null is null. */
export function readJson(text: string): Value | ValueFault {
  let document: Json;
  try {
    document = parseJson(text);
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    return invalidValue(text, `is not valid JSON. ${error.message}. Correct it, or use a text column.`);
  }
  if (document === null) return null;
  const writer = new CanonicalWriter(text);
  writer.write(document);
  return writer.fault ?? writer.text;
}

class CanonicalWriter {
  text = '';
  fault: ValueFault | undefined;

  constructor(private readonly sent: string) {}

  write(value: Json | undefined): void {
    if (this.fault) return;
    if (typeof value === 'string') this.add(unstorable(value) ?? JSON.stringify(value));
    else if (value instanceof ExactNumber) this.add(plainNumber(value.text));
    else if (typeof value === 'number' && !Number.isSafeInteger(value)) this.add(plainNumber(String(value)));
    else if (typeof value !== 'object' || value === null) this.add(String(value));
    else if (Array.isArray(value)) this.list('[]', value, (item) => this.write(item));
    else
      this.list('{}', Object.keys(value).sort(), (name) => {
        this.write(name);
        this.add(':');
        this.write(value[name]);
      });
  }

  private list<T>(brackets: '[]' | '{}', items: T[], writeItem: (item: T) => void): void {
    this.add(brackets.charAt(0));
    items.forEach((item, i) => {
      if (i > 0) this.add(',');
      writeItem(item);
    });
    this.add(brackets.charAt(1));
  }

  private add(part: string | ValueFault): void {
    if (part instanceof ValueFault) this.fault ??= part;
    else if (this.text.length + part.length <= MAX_LENGTH) this.text += part;
    else this.fault ??= invalidValue(this.sent, `is over ${MAX_LENGTH} characters when written out. Send less of it.`);
  }
}
