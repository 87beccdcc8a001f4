// Whatever the text, each parser gives a result or a named error.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify as toYaml } from 'yaml';
import { acceptedFormat } from '../../src/api/http/files-out.js';
import { parseApiKeys } from '../../src/config/api-keys.js';
import { SettingsError } from '../../src/config/settings-error.js';
import { checkDefinition } from '../../src/definition/check-definition.js';
import { parseDefinition } from '../../src/definition/parse-definition.js';
import { MEDIA_TYPES, readContentType } from '../../src/files/media-types.js';
import { VersionCursors } from '../../src/history/version-cursors.js';
import { datesIn } from '../../src/model/file-names.js';
import { decodeCursor, encodeCursor } from '../../src/model/page.js';
import { readEntryText, writeEntryText } from '../../src/persistence/log/log-text.js';
import { ByteWriter } from '../../src/persistence/sql/byte-writer.js';
import { errorCell, jsonCell, numberCell, plainSpelling, timeCell, ValueFault } from '../../src/values/cells.js';
import { compileDerive } from '../../src/values/derive/compile-derive.js';
import { OPERATORS } from '../../src/values/derive/operators.js';
import { JsonError, parseJson, stringifyJson } from '../../src/values/json.js';
import { valueReader } from '../../src/values/read-value.js';
import { runs } from '../model/scenarios.js';
import { anyText, garbled, garbledJson, unlessRefused } from '../support/garbling.js';

const holds = (count, arbitraries, check) =>
  fc.assert(
    fc.asyncProperty(fc.tuple(...arbitraries), (all) => Promise.resolve(check(...all))),
    runs(count),
  );
const near = (samples, words?) => fc.oneof({ weight: 9, arbitrary: garbled(samples, words) }, anyText);

const NUMBERS = ['0', '-1234.50', '1,234', '1.234.567,8', '12,34,567', '1 234', '−.5', '1.5e-7', '9223372036854775807'];
const TIMES = [
  ...['2024-03-31', '2024-03-31 02:30', '2024-10-27T02:30:00.123456+02:00', '0001-01-01T00:00:00Z'],
  ...['9999-12-31 23:59:59.999999', '3/13/2024 1:05 PM', '01.03.2024', '1 Mar 2024', 'March 1, 2024', '20240301'],
];
const DOCUMENTS = ['{"a":[1.50,-0,1e21,"\\u00e9"],"b":{"a":9007199254740993,"c":null}}', '"text"', '[[],{"k":true}]'];
const CANONICAL = { ...plainSpelling('UTC', { decimalMark: '.' }), textIsJson: true };

const spellings = fc
  .tuple(
    fc.constantFrom('UTC', 'Europe/Berlin', 'Pacific/Apia'),
    fc.record(
      { dateOrder: fc.constantFrom('dmy', 'mdy'), decimalMark: fc.constantFrom('.', ',') },
      { requiredKeys: [] },
    ),
  )
  .map(([zone, settings]) => ({ ...plainSpelling(zone, settings), textIsJson: true }));
const cells = (samples) =>
  fc
    .tuple(near(samples), fc.constantFrom(String, String, String, numberCell, timeCell, jsonCell, errorCell))
    .map(([text, cellOf]) => cellOf(text));

test.each([
  ...['integer', 'bigint', 'decimal', 'float'].map((type) => [type, NUMBERS]),
  ...['date', 'timestamp'].map((type) => [type, TIMES]),
  ['boolean', ['true', 'N', '1.0']],
  ['uuid', ['123E4567-e89b-12d3-a456-426614174000']],
  ['text', [' e\u0301 ', '😀']],
  ['json', DOCUMENTS],
])('a cell is a fault, or a %s that reads as itself', (type, samples) =>
  holds(300, [cells(samples), spellings], (cell, spelling) => {
    const value = valueReader({ type }, spelling)(cell);
    const text = value instanceof ValueFault ? value.message : (value ?? '');
    expect(text.isWellFormed() && !text.includes('\0')).toBe(true);
    if (typeof value === 'string' && value !== '') expect(valueReader({ type }, CANONICAL)(value)).toBe(value);
  }),
);

test('JSON is refused, or means what it means to JSON.parse', () =>
  holds(500, [fc.oneof(near(DOCUMENTS), fc.json())], async (text) => {
    const value = await unlessRefused(() => parseJson(text), JsonError);
    if (value !== undefined)
      expect(JSON.stringify(JSON.parse(stringifyJson(value)))).toBe(JSON.stringify(JSON.parse(text)));
  }));

const DEFINITION = {
  businessKey: [{ name: 'id', type: 'integer' }],
  attributes: [
    { name: 'price', type: 'decimal', precision: 9, scale: 2, default: 1.5 },
    { name: 'city', type: 'text', maxLength: 9, derive: { upper: { var: 'town' } } },
  ],
  history: { grain: 'date', timeZone: 'Europe/Berlin', openEnd: '9999-12-31' },
  source: { effectiveAt: 'at', nullValues: ['-'], deletedWhen: { field: 'gone', in: ['y'] } },
};
const ALIASES = 'businessKey:\n  - &k { name: id, type: text }\nattributes:\n  - <<: *k\n    name: "v" # note\n';

test.each([
  ['yaml', ALIASES, near([ALIASES, toYaml(DEFINITION)], ['*k', '&k ', '<<', '? ', '!!set ', '---\n', '%YAML', '|'])],
  ['json', JSON.stringify(DEFINITION), garbledJson([DEFINITION], ['json', 'date', 'timestamp', [null], [[]], {}])],
])('a definition in %s is taken or refused', (format, valid, texts) => {
  const check = (text) => checkDefinition('d', parseDefinition(text, format));
  expect(check(valid).businessKey).toMatchObject([{ name: 'id' }]);
  return holds(200, [texts], (text) => unlessRefused(() => check(text)).then(() => true));
});

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom({ var: 'a' }, { var: ['b', 0] }, 0, -1, 2.5, 1e300, 1e-300, '', '12', 'x', true, null),
    {
      weight: 3,
      arbitrary: fc
        .tuple(fc.constantFrom(...OPERATORS.keys()), fc.array(tie('expression'), { minLength: 1, maxLength: 3 }))
        .map(([operator, operands]) => ({ [operator]: operands })),
    },
  ),
}));

test('an expression is refused, or gives a cell or a fault for any row', () => {
  const readNumber = valueReader({ type: 'decimal' }, CANONICAL);
  const texts = fc.oneof(
    { weight: 3, arbitrary: expression.map((node) => JSON.stringify(node)) },
    garbledJson([{ if: [{ in: [{ var: 'a' }, [1, 2]] }, { '/': [1, { var: ['b', 3] }] }, 'x'] }]),
  );
  const inputs = fc.array(fc.option(cells(NUMBERS).map((cell) => ({ cell, readNumber }))), {
    minLength: 2,
    maxLength: 2,
  });
  return holds(500, [texts, inputs], async (text, row) => {
    const result = (await unlessRefused(() => compileDerive(text)))?.evaluate(row) ?? null;
    expect(result === null || typeof result !== 'object' || result instanceof ValueFault || 'kind' in result).toBe(
      true,
    );
  });
});

test('a cursor gives back its parts', () =>
  holds(100, [fc.array(fc.option(anyText))], (parts) => {
    expect(decodeCursor('list', encodeCursor('list', parts), () => true)).toEqual(parts);
  }));

test('a forged cursor is refused, or holds only what SQL can cast', () => {
  const cursors = new VersionCursors('list', checkDefinition('d', DEFINITION), true);
  const parts = ['12', '2024-03-01', '3'];
  expect(cursors.read(encodeCursor('list', parts))).toEqual(parts);
  const inside = fc.oneof(garbled([JSON.stringify(['list', ...parts])]), garbledJson([['list', ...parts]]));
  const forged = fc.oneof(
    near([encodeCursor('list', parts)]),
    inside.map((text) => Buffer.from(text).toString('base64url')),
  );
  return holds(300, [forged], async (cursor) => {
    const read = await unlessRefused(() => cursors.read(cursor));
    if (read) expect(read.join(' ')).toMatch(/^(-?\d{1,10})? \d{4}-\d\d-\d\d -?\d{1,19}$/);
  });
});

test('API keys are refused, or have a role and a secret of their own each', () =>
  holds(200, [near(['admin:s3cret, read/bi:a:b,write:s3'], ['s3', 'read'])], async (text) => {
    const keys = (await unlessRefused(() => parseApiKeys(text), SettingsError)) ?? [];
    for (const { role, secret } of keys) expect(`${role} ${secret}`).toMatch(/^(read|write|admin) [!-~]+$/);
    expect(new Set(keys.map(({ secret }) => secret)).size).toBe(keys.length);
  }));

test('Content-Type and Accept are refused, or name a known format', () => {
  const known = Object.values(MEDIA_TYPES);
  const headers = near(['text/csv; charset="utf-16"', 'application/jsonl', 'text/*;q=0.5, application/json, */*;q=0']);
  return holds(300, [headers], async (accept) => {
    const sent = await unlessRefused(() => readContentType(accept).mediaType);
    const wanted = await unlessRefused(() => acceptedFormat({ headers: { accept } }, known));
    expect([...known, undefined]).toEqual(expect.arrayContaining([sent, wanted]));
  });
});

test("a date in a file's name is found, and nothing but dates are", () => {
  const dates = fc.date({ min: new Date('1900-01-01'), max: new Date('2099-12-31'), noInvalidDate: true });
  const names = near(['a_2024-03-01.csv', '20240301T063000Z.csv.gz']);
  return holds(200, [dates, fc.constantFrom('', '-', '_', '.'), names], (date, mark, name) => {
    const day = date.toISOString().slice(0, 10);
    expect(datesIn(`shops_${day.replaceAll('-', mark)}.csv`)).toEqual([day]);
    for (const found of datesIn(name)) expect(found).toMatch(/^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\dZ?)?$/);
  });
});

test("the log's text gives back the key and the rows", () => {
  const value = fc.option(anyText.map((text) => text.toWellFormed()));
  const row = fc
    .record({
      time: fc.constantFrom(null, '2024-03-01T00:00:00.000000Z'),
      sequence: fc.option(fc.bigInt().map(String)),
      deleted: fc.boolean(),
      values: fc.array(fc.option(value, { nil: undefined }), { minLength: 3, maxLength: 3 }),
    })
    .map((said) => (said.deleted ? { ...said, values: [] } : said));
  return holds(150, [fc.option(fc.array(value, { minLength: 1 })), fc.array(row, { maxLength: 3 })], (key, rows) => {
    const out = new ByteWriter();
    writeEntryText(out, key, rows);
    expect(readEntryText(out.take().toString(), 3)).toEqual({ key, rows });
  });
});
