import type { ValueType } from '../model/definition.js';
import { fromPostgresTime } from '../time/time.js';
import { unpadded } from './number-spellings.js';
import { readJson } from './read-json.js';

/** Turns a value as PostgreSQL prints it into canonical text. What only a hand edit can store is left as it is. */
export function storedValueReader({ type }: ValueType): (text: string) => string {
  switch (type) {
    case 'decimal':
      return unpadded;
    case 'float':
      return (text) => String(Number(text));
    case 'boolean':
      return (text) => (text.startsWith('t') ? 'true' : 'false');
    case 'timestamp':
      return fromPostgresTime;
    case 'json':
      return (text) => {
        const canonical = readJson(text);
        return typeof canonical === 'string' ? canonical : text;
      };
    default:
      return (text) => text;
  }
}
