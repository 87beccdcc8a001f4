import { expect, test } from 'vitest';
import { IN_BODY, readQuery } from '../../src/api/http/read-request.js';
import { Choice, Flag, FreeText, Share, Texts, Whole } from '../../src/definition/shape/property.js';
import { readShape } from '../../src/definition/shape/read-shape.js';
import { DeletedWhenDto } from '../../src/definition/shape/settings-shapes.js';

class Base {}
Flag({ description: '', default: false })(Base.prototype, 'dryRun');

class Sample extends Base {}
Texts({ description: '', required: true })(Sample.prototype, 'key');
Whole(1, 10, { description: '' })(Sample.prototype, 'limit');
Share({ description: '' })(Sample.prototype, 'ratio');
Choice(['first', 'last'], { description: '' })(Sample.prototype, 'pick');
FreeText({ description: '', maxLength: 3 })(Sample.prototype, 'label');

function refusalOf(read) {
  try {
    read();
  } catch ({ code, details }) {
    return `${code}: ${details.detail} ${details.hint}`;
  }
}

test('a query string and JSON give the same values, with defaults filled in', () => {
  const read = { key: ['a'], limit: 10, ratio: 0.5, label: '', dryRun: true };
  expect(readQuery(Sample, { key: 'a', limit: '10', ratio: '.5', label: '', dryRun: 'True' })).toEqual(read);
  expect(readShape(Sample, { ...read, pick: null }, IN_BODY)).toEqual(read);
  expect(readQuery(Sample, { key: ['a', 'b'] })).toEqual({ key: ['a', 'b'], dryRun: false });
});

test.each([
  [{ limit: '11' }, '`limit` is "11". Give a whole number from 1 to 10.'],
  [{ limit: '0x2' }, '`limit` is "0x2".'],
  [{ limit: '' }, '`limit` is "".'],
  [{ limit: ['1', '2'] }, '`limit` is given 2 times. Give it once.'],
  [{ ratio: '-0.1' }, 'Give a share from 0 to 1.'],
  [{ ratio: '1e999' }, '`ratio` is "1e999".'],
  [{ dryRun: 'yes' }, 'Give true or false.'],
  [{ pick: 'frist' }, 'Did you mean "first"?'],
  [{ label: 'long' }, 'at most 3 characters'],
  [{ label: '\0' }, 'without NUL'],
  [{ dry_run: 'true' }, 'unknown parameter "dry_run". Did you mean `dryRun`?'],
  [{ ['__proto__']: 'x' }, 'unknown parameter "__proto__"'],
])('the query %j is refused', (query, message) => {
  expect(refusalOf(() => readQuery(Sample, { key: 'a', ...query }))).toContain(message);
});

test('JSON is not converted, and the code of a fault follows the kind of input', () => {
  const sent = { key: ['a'], limit: '1' };
  expect(refusalOf(() => readShape(Sample, sent, IN_BODY))).toMatch(/^invalid_request: `limit` is "1"/);
  expect(refusalOf(() => readShape(Sample, sent))).toMatch(/^invalid_definition: limit is "1"/);
  expect(refusalOf(() => readQuery(Sample, {}))).toMatch(/^invalid_request: `key` is missing/);
});

test('a choice that is no text gets no guess at what was meant', () => {
  expect(refusalOf(() => readShape(DeletedWhenDto, { field: 'gone', filled: 'yes' }, IN_BODY))).toContain('Give true');
});
