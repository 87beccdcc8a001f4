import { expect, test } from 'vitest';
import { readSettings } from '../../src/config/read-settings.js';
import { isListed } from '../../src/config/table-patterns.js';
import { parseTableName, showTable } from '../../src/model/table-place.js';

test.each([
  ['legacy.customer', 'legacy', 'customer'],
  ['"a.b"."c""d"', 'a.b', 'c"d'],
  ['Legacy."my table"', 'Legacy', 'my table'],
])('%s is a schema and a name', (text, schema, name) => {
  expect(parseTableName(text)).toEqual({ schema, name });
  expect(showTable({ schema, name })).toBe(text);
});

test.each(['', 'a', 'a.', '.b', 'a.b.c', 'a."b', 'a.b"c', '"a"b.c', '"".b'])('%j is no table', (text) => {
  expect(() => parseTableName(text)).toThrow('not a schema and a name');
});

test.each([
  ['staging.*', 'staging', 'a.b', true],
  ['staging.*', 'staging.x', 'b', false],
  ['staging.*', 'Staging', 'b', false],
  ['a.b, mart.sales_*', 'mart', 'sales_2024', true],
  ['mart.sales', 'mart', 'sales\nmore', false],
  ['mart.s+', 'mart', 'ss', false],
  ['"a,b"."*"', 'a,b', '*', true],
  ['"a,b"."*"', 'a,b', 'c', false],
  ['*', 'any', 'table', true],
])('DIMKEEPER_TABLES=%s lists %s, %j: %s', (DIMKEEPER_TABLES, schema, name, listed) => {
  expect(isListed({ schema, name }, readSettings({ DIMKEEPER_TABLES }).tables)).toBe(listed);
});

test('a wrong pattern or connection stops the start, and the URL is not shown', () => {
  expect(() => readSettings({ DIMKEEPER_TABLES: 'staging' })).toThrow('DIMKEEPER_TABLES has "staging"');
  expect(() => readSettings({ DIMKEEPER_CONNECTION_CRM: 'oracle://u:secret@h' })).toThrow(
    /^(?!.*secret)DIMKEEPER_CONNECTION_CRM/,
  );
});
