import { expect, test } from 'vitest';
import { Limits } from '../../src/config/limits.js';
import { suggestDefinition } from '../../src/definition/suggesting/suggest.js';
import { bodyOf } from '../../src/files/spool.js';

async function suggested(csv, keys) {
  const { definition } = await suggestDefinition(bodyOf(Buffer.from(csv), 'text/csv'), keys, {}, new Limits());
  return [...definition.businessKey, ...definition.attributes].map(({ type }) => type);
}

test.for([
  ...['Zip', 'zip5', 'Postal Code', 'postcode', 'Phone 2', 'telephone', 'regionId', 'Order No.'].map((name) => [
    name,
    'text',
  ]),
  ...['Price', 'unitprice', 'Price (EUR)', 'list_cost', 'Amount'].map((name) => [name, 'decimal']),
  ...['Phone Calls', 'Number of Staff', 'paid', 'total_count', 'Age'].map((name) => [name, 'integer']),
])('whole numbers under %s are %s', async ([name, type]) => {
  expect(await suggested(`k,${name}\na,90210\nb,12\n`, ['k'])).toEqual(['text', type]);
});

test('a key of numbers is text, and a day in a key stays a date', async () => {
  expect(await suggested('shop,day,n\n1,2024-01-01,5\n', ['shop', 'day'])).toEqual(['text', 'date', 'integer']);
  expect(await suggested('shop,n\n1,5\n2,5\n', [])).toEqual(['text', 'integer']);
});
