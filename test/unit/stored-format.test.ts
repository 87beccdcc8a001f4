// The expected values were computed by the code of format 1. Databases hold them, so none may ever change.
import { expect, test } from 'vitest';
import { ListingHash } from '../../src/model/listing-hash.js';
import { memberId } from '../../src/model/member-id.js';
import { storedDefinition } from '../../src/persistence/formats/stored-definition.js';
import {
  checkpointText,
  foldStateText,
  readCheckpoint,
  readEntryText,
  readFoldState,
  writeEntryText,
} from '../../src/persistence/log/log-text.js';
import { ByteWriter } from '../../src/persistence/sql/byte-writer.js';

const SALT = '0f1e2d3c4b5a69788796a5b4c3d2e1f0';
const [T1, T2] = ['2024-01-01T00:00:00.000000Z', '2024-01-02T10:20:30.123456Z'];
const row = (values, more = {}) => ({ time: null, sequence: null, deleted: false, values, ...more });
const folded = {
  values: ['B', null],
  deleted: false,
  previous: ['A', null],
  spans: [
    { from: T1, to: T2, deleted: true, inferred: false, values: ['A', null] },
    { from: T2, to: null, deleted: false, inferred: false, values: ['B', '1.50'] },
  ],
};
const listings = [
  { batch: 3, time: T1, chain: 0, rows: [row(['A', null])] },
  { batch: 4, time: T1, chain: 4, rows: null },
  { batch: 5, time: T2, chain: 5, rows: [] },
];
const widths = { attributes: 2, columns: 2 };

test.each([
  [['a'], '34f4407a33bf5c75b856749f8f7bdeaa'],
  [['A'], '655ab3e938eb519a360fd3e59ffdb5ff'],
  [['Zürich 😀'], '2a90d366c17ffa69dbe4149dd4de8bdf'],
  [['1', 'x'], 'b498f62da0abc8a7d5072cb1f34af310'],
  [['1x'], '6266d6820533e8b5ebed06da008ae902'],
  [['1', null], 'fee1a3b4b3188c9015e8ed9d63579768'],
  [[null, '1'], '2da1ef5caa5a396568339b9f271e8efa'],
  [['1', ''], '0b62d32c1a661d6ae61161de7adb2b81'],
  [['='], '9329a3cf5a35c6d6deb3f5e63aadf43e'],
])('the member id of %j', (key, id) => {
  expect(memberId(SALT, key)).toBe(id);
});

test.each([
  ['', 120956529, -988321572],
  ['a', -99071067, 263879992],
  ['ab', 1230373898, -635327930],
  ['abc', 1437047619, -1694286742],
  ['abcd', 590052551, -456910668],
  ['[["a"],["Zürich 😀"]]', -1807303474, 626775284],
  ['x'.repeat(300), -344229801, 1188206717],
])('listing hash %#', (text, high, low) => {
  const hash = new ListingHash(SALT);
  const bytes = new TextEncoder().encode(`--${text}`);
  hash.take(new DataView(bytes.buffer), 2, bytes.length);
  expect([hash.high, hash.low]).toEqual([high, low]);
});

test.each([
  [['a'], [row(['A', null, null])], '[["a"],["A"]]'],
  [['1', null], [row([null, undefined, 'true'])], '[["1",null],[null,0,"true"]]'],
  [['"q"'], [row(['a\\b\n\t\u0001', 'Zürich 😀', ''])], '[["\\"q\\""],["a\\\\b\\n\\t\\u0001","Zürich 😀",""]]'],
  [
    ['a'],
    [row(['A', null, null], { time: T1, sequence: '7' }), row([], { time: T2, deleted: true })],
    '[["a"],["A",{"t":"2024-01-01T00:00:00.000000Z","s":"7"}],[{"t":"2024-01-02T10:20:30.123456Z","d":1}]]',
  ],
  [null, [row([null, null, null])], '[[],[]]'],
  [['a'], [], '[["a"]]'],
])('the text of log entry %#', (key, rows, text) => {
  const out = new ByteWriter();
  writeEntryText(out, key, rows);
  expect(out.take().toString()).toBe(text);
  expect(readEntryText(text, 3)).toEqual({ key, rows });
});

test('the text of a seal', () => {
  const text =
    '[["B",null],false,["A",null],[["2024-01-01T00:00:00.000000Z","2024-01-02T10:20:30.123456Z",1,"A",null],["2024-01-02T10:20:30.123456Z",null,0,"B","1.50"]]]';
  expect(foldStateText(folded)).toBe(text);
  expect(readFoldState(text, widths)).toEqual(folded);
});

test('the text of a checkpoint', () => {
  const checkpoint = { time: T2, batch: 6, folded, sightedAt: T1, listings };
  const text =
    '{"time":"2024-01-02T10:20:30.123456Z","batch":6,"carry":[["B",null],false,["A",null],[["2024-01-01T00:00:00.000000Z","2024-01-02T10:20:30.123456Z",1,"A",null],["2024-01-02T10:20:30.123456Z",null,0,"B","1.50"]]],"sightedAt":"2024-01-01T00:00:00.000000Z","listings":[{"batch":3,"time":"2024-01-01T00:00:00.000000Z","chain":0,"said":"[[],[\\"A\\"]]"},{"batch":4,"time":"2024-01-01T00:00:00.000000Z","chain":4,"said":null},{"batch":5,"time":"2024-01-02T10:20:30.123456Z","chain":5,"said":"[[]]"}]}';
  expect(checkpointText(checkpoint)).toBe(text);
  expect(readCheckpoint(text, widths)).toEqual(checkpoint);
});

test('a stored definition gains later defaults, and keeps what it says', () => {
  const stored = { attributes: [{ name: 'a' }, { name: 'b', required: true }], history: { openEnd: null } };
  const later = {
    attributes: { required: false },
    history: { openEnd: T1, onLate: 'splice' },
    source: { dateOrder: 'dmy' },
  };
  expect(storedDefinition(stored, later)).toEqual({
    attributes: [
      { name: 'a', required: false },
      { name: 'b', required: true },
    ],
    history: { openEnd: null, onLate: 'splice' },
    source: { dateOrder: 'dmy' },
  });
});
