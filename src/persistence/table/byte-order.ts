// Text keys are indexed and listed by their bytes. Such an index is quick to build, and stays sound when the system's
// locales are upgraded. PostgreSQL's pattern operators give that order to a column of the database's own collation, and
// their index also serves a user's plain `=`, which one with COLLATE "C" would not.
import type { Layout } from './layout.js';

const PATTERN_OPERATORS: Partial<Record<string, string>> = { '<': '~<~', '<=': '~<=~', '>': '~>~', '>=': '~>=~' };

/** Whether the column is a part of the key whose type and collation do not give the order of lists. */
function needsPatterns({ dimension: { definition, collatedKeys } }: Layout, column: string): boolean {
  return !collatedKeys && definition.businessKey.some(({ name, type }) => name === column && type === 'text');
}

/** What follows the column in CREATE INDEX. */
export const operatorClass = (layout: Layout, column: string): string =>
  needsPatterns(layout, column) ? ' text_pattern_ops' : '';

/** What follows the column in ORDER BY. */
export const sortOperator = (layout: Layout, column: string): string =>
  needsPatterns(layout, column) ? ' USING ~<~' : '';

/** The form of a comparison that agrees with that order. */
export const comparison = (layout: Layout, column: string, operator: string): string =>
  (needsPatterns(layout, column) ? PATTERN_OPERATORS[operator] : undefined) ?? operator;
