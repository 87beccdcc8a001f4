import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Limits } from '../../src/config/limits.js';
import { openAccount, settle } from '../../src/facts/resolving/index-budget.js';
import { VersionIndex } from '../../src/facts/resolving/version-index.js';
import { openRecords } from '../../src/files/open-records.js';
import { Echo } from '../../src/files/output/echo.js';
import { csvField } from '../../src/files/output/table-writer.js';
import { bodyOf } from '../../src/files/spool.js';

const seeded = { seed: 15, numRuns: 300 };

test('a copied line is what writing its cells would give', async () => {
  const field = fc.constantFrom('a', '', ' é ', 'x,y', 'x;y', '5" nail', '"q"', ' "q"', '"a,b"', '"a\nb"');
  const rows = fc.array(fc.array(field, { minLength: 2, maxLength: 4 }));
  const habits = [fc.constantFrom(',', ';'), fc.constantFrom('\n', '\r\n', '\r'), fc.subarray(['v', 'sk'])];
  let copied = 0;
  await fc.assert(
    fc.asyncProperty(rows, ...habits, async (rows, delimiter, newline, dropped) => {
      const text = [['id', 'v', ''], ...rows].map((cells) => cells.join(delimiter)).join(newline);
      const records = await openRecords(bodyOf(text, 'text/csv'), ['id'], { delimiter }, new Limits());
      const echo = await Echo.of(records, ['sk', 'name'], dropped);
      for await (const chunk of records.chunks()) {
        for (const record of chunk) {
          if (record.plainCsv !== undefined) copied++;
          expect(echo.csvLine(record, ['1', 'a,b'])).toBe(`${echo.row(record, ['1', 'a,b']).map(csvField).join()}\n`);
        }
      }
    }),
    seeded,
  );
  expect(copied).toBeGreaterThan(10);
});

test('the index finds what a scan of its versions finds', async () => {
  const key = fc.constantFrom('a', 'ab', 'b', 'é', '😀', 'long'.repeat(100));
  const version = fc.record({ key, start: fc.integer({ min: -9, max: 9 }).map((n) => n * 2 ** 31) });
  const tables = fc.uniqueArray(version, { selector: JSON.stringify, maxLength: 60, size: 'max' });
  const questions = fc.array(
    fc.tuple(
      key,
      fc.integer({ min: -40, max: 40 }).map((n) => n * 2 ** 29),
    ),
    { minLength: 1 },
  );
  const hex = (time) => BigInt.asUintN(64, BigInt(time)).toString(16).padStart(16, '0');
  await fc.assert(
    fc.asyncProperty(tables, questions, fc.integer({ min: 1, max: 20 }), async (table, questions, pageRows) => {
      const versions = table.map((version, i) => ({ ...version, end: version.start + 2 ** 30, answer: `0${i}["é"]` }));
      async function* pages() {
        for (let at = 0; at < versions.length; at += pageRows) {
          const column = (name) => versions.slice(at, at + pageRows).map((version) => version[name]);
          const times = ['start', 'end'].map((name) => column(name).map(hex).join(''));
          yield [...times, column('key').join('\n'), column('answer').join('\n')];
        }
      }
      const [index, account] = [new VersionIndex(), openAccount()];
      await index.fill(pages(), versions.length, account);
      const found = index.find(
        questions.map(([key]) => key),
        Float64Array.from(questions, ([, time]) => time),
      );
      index.release();
      settle(account);
      const scan = ([key, time]) => versions.find((v) => v.key === key && v.start <= time && time < v.end)?.answer;
      expect(found).toEqual(questions.map((question) => scan(question) ?? ''));
    }),
    seeded,
  );
});
