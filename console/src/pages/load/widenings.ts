import { keepsValues, widens } from '../../../../src/evolving/widening';
import { COLUMN_TYPES, type ColumnType } from '../../../../src/model/definition';
import type { Reject } from '../../api/types';
import type { DraftColumn } from '../definition/draft';

/** Each holds all that the one before it does. */
const NARROWEST_FIRST: ColumnType[] = ['bigint', 'decimal', 'timestamp', 'text'];

const NO_LIMITS = { maxLength: undefined, precision: undefined, scale: undefined };

/** The column with a type that holds its rejected values, if it has any and there is one. */
export function widened(column: DraftColumn, rejects: Reject[]): DraftColumn | undefined {
  const messages = rejects.flatMap((reject) =>
    reject.code === 'invalid_value' && reject.column === column.name ? reject.message : [],
  );
  const wanted = messages.map((message) => typeFor(column, message));
  const type = NARROWEST_FIRST.findLast((each) => wanted.includes(each));
  const allows = column.role === 'key' ? keepsValues : widens;
  return type && allows(column, { type }) ? { ...column, type, ...NO_LIMITS } : undefined;
}

/** The service's remedy names a wider type or a limit to raise. Codes such as A12 call for text, and a bad date for none. */
function typeFor({ type }: DraftColumn, message: string): ColumnType | undefined {
  const remedy = message.slice(message.lastIndexOf('. '));
  if (/raise the column's/.test(remedy)) return type;
  const named = COLUMN_TYPES.find((each) => new RegExp(`use a ${each}\\b`, 'i').test(remedy));
  return named ?? (/is not a (number|boolean|uuid)/i.test(message) ? 'text' : undefined);
}
