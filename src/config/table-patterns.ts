import { nameParts, type TablePlace } from '../model/table-place.js';
import { SettingsError } from './settings-error.js';

/** A schema and a table, each as the pieces of text between its stars. */
export type TablePattern = [schema: string[], name: string[]];

export const ALL_TABLES: TablePattern = [
  ['', ''],
  ['', ''],
];

/** Reads DIMKEEPER_TABLES. A part in double quotes has no wildcard, and may hold commas and dots. */
export function parseTablePatterns(text: string): TablePattern[] {
  return [...text.matchAll(/(?:"[^"]*"|[^,])+/g)].map(([match]) => {
    const pattern = match.trim();
    if (pattern === '*') return ALL_TABLES;
    const parts = nameParts(pattern)?.map(({ text, isQuoted }) => (isQuoted ? [text] : text.split('*')));
    if (parts?.length === 2) return parts as TablePattern;
    throw new SettingsError(
      `DIMKEEPER_TABLES has "${pattern}". Give a schema and a table, such as staging.* or mart.sales, and put a part that has a dot, a comma or a quote in double quotes.`,
    );
  });
}

export function isListed({ schema, name }: TablePlace, patterns: readonly TablePattern[]): boolean {
  const fits = (text: string, pieces: string[]) =>
    new RegExp(`^${pieces.map((piece) => piece.replace(/[^\w\s]/g, '\\$&')).join('.*')}$`, 's').test(text);
  return patterns.some((pattern) => fits(schema, pattern[0]) && fits(name, pattern[1]));
}
