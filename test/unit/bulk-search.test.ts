import { expect, test } from 'vitest';
import { searchInPieces } from '../../src/history/bulk-search.js';
import { memberId } from '../../src/model/member-id.js';

const probes = Array.from({ length: 20_000 }, (_, i) => ({
  member: i % 7 ? memberId('', [`${i}`]) : null,
  bound: null,
}));

function search({ allowFuture = false, writeAfter = Infinity }) {
  let pieces = 0;
  const run = async (_, some) => ({
    cursor: String(++pieces && 1),
    found: some.map(({ member }) => member),
    led: some,
  });
  const database = { query: async () => [[pieces >= writeAfter ? '2' : '1']] };
  const layout = { dimension: { definition: { history: { allowFuture } } } };
  return searchInPieces({ layout, search: { run }, probes }, (work) => work(database));
}

test('pieces answer in the order of the call', async () => {
  expect(await search({})).toEqual({ cursor: '1', found: probes.map(({ member }) => member), led: probes });
});

test.each([{ writeAfter: 1 }, { writeAfter: 5 }, { allowFuture: true }])(
  'pieces give no answer from two states: %j',
  async (how) => {
    expect(await search(how)).toBeNull();
  },
);
