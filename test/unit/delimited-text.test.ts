import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Limits } from '../../src/config/limits.js';
import { checkDefinition } from '../../src/definition/check-definition.js';
import { DelimitedGrid } from '../../src/files/delimited/delimited-grid.js';
import { MEDIA_TYPES } from '../../src/files/media-types.js';
import { openRecords } from '../../src/files/open-records.js';
import { RowReader } from '../../src/files/row-reader.js';
import { bodyOf } from '../../src/files/spool.js';
import { TimeRange } from '../../src/values/time-range.js';
import { runs } from '../model/scenarios.js';
import { workbook } from '../support/files.js';
import { garbled, unlessRefused } from '../support/garbling.js';

const limits = new Limits();
const { csv, tsv, xlsx } = MEDIA_TYPES;
const COPY = { quote: 'none', escape: 'backslash' };
const BACKSLASH = { escape: 'backslash' };

async function all(chunks) {
  const items = [];
  for await (const chunk of chunks) items.push(chunk);
  return items.flat();
}

/** Each row as `a|A`, after `!` if it is malformed, and then each warning's code. */
async function read(content, type = csv, options = {}) {
  const records = await openRecords(bodyOf(content, type), ['id'], options, limits);
  const rows = await all(records.chunks());
  expect(rows.map(({ row }) => row)).toEqual(rows.map((_, i) => i + 1));
  const show = ({ cells, fault }) => (fault ? '!' : '') + cells.map((cell) => cell?.text ?? cell ?? '∅').join('|');
  return [...rows.map(show), ...records.warnings().map(({ code }) => code)];
}

const refusal = (...args) => read(...args).catch((error) => JSON.stringify({ ...error, message: error.message }));

describe('what is around the rows', () => {
  test.each([
    ['sqlcmd', 'id,v\r\n--,-\r\na,A\r\n\r\n(1 rows affected)\r\n', ['a|A']],
    ['psql', ' id | v\n----+---\n a | A\n(1 row)\n\n', [' a | A']],
    ['SQL*Plus, in pages', '\nID,V\n--,---\na,A\n\nID,V\n--,---\nb,B\n\n2 rows selected.\n', ['a|A', 'b|B']],
    ['Db2', 'id,v\na,A\n\n  1 record(s) selected.\n', ['a|A']],
    ['joined files', '\ufeff"id","v"\na,A\n\ufeff"id","v"\nb,B\n ID , V\nc,C', ['a|A', 'b|B', 'c|C']],
    ['a member named as a heading', 'id,v\nid,A\nv,v', ['id|A', 'v|v']],
    ['dashes that are values', 'id,v\n-,-\n--,--', ['-|-', '--|--']],
    ['a footer', 'id,v\na,A\n\nConfidential\n"By us, today"\n', ['a|A', 'skipped_rows']],
    ['a footer that a spreadsheet saved', 'id,v\na,A\n,\nConfidential,\n', ['a|A', 'skipped_rows']],
    ['a row without values after an empty line', 'id,v\na,A\n\nb,\n', ['a|A', 'b|']],
    ['single fields that rows follow', 'id,v\na,A\n\nb\nc,C\n\nd\ne,', ['a|A', '!b', 'c|C', '!d', 'e|']],
    ['a single field with no empty line', 'id,v\na,A\nb\n', ['a|A', '!b']],
    ['a total and a footer', 'id,v\na,1\nTotal,1\n\nPrinted today\n(2 rows)', ['a|1', '!Total|1', 'skipped_rows']],
    ['a total before a second header', 'id,v\nTotal,1\nid,v\na,1', ['!Total|1', 'a|1']],
    ['a member named Total', 'id,v\nTotal,1\na,1', ['Total|1', 'a|1']],
    ['one column', 'id\n-\na\n\nb\n', ['-', 'a', 'b']],
    ['one column from sqlcmd', 'id\n--\na\n\n(1 rows affected)\n', ['a', 'skipped_rows']],
    ['one column, with its heading as a key', 'id\na\nID\n', ['a', 'ID', 'header_like']],
    ['one column, with a wrong count', 'id\na\n(5 rows)\n', ['a', '(5 rows)', 'header_like']],
    ['one column, joined', '\ufeffid\na\n\ufeffid\nb\n', ['a', 'b']],
  ])('%s', async (_, text, wanted) => expect(await read(text)).toEqual(wanted));

  test('in a workbook', async () => {
    const rows = [['id', 'v'], ['--', '-'], ['a', 1], ['b'], ['ID', 'V'], ['c', 2], ['Total', 3], [], ['Confidential']];
    expect(await read(workbook({ Data: rows }), xlsx)).toEqual(['a|1', 'b|∅', 'c|2', '!Total|3', 'skipped_rows']);
  });

  test('a long run of single fields is no footer', async () => {
    expect(await read(`id,v\na,A\n\n${'b\n'.repeat(150)}`)).toHaveLength(151);
  });

  test('the header in another order is refused', async () => {
    expect(await refusal('id,v\na,A\n\ufeff"V",id\nB,b')).toMatch(/Line 3 repeats the header/);
  });
});

describe('quotes and escapes', () => {
  const STRAY = 'id\tv\na\t"Big\nb\tB\nc\tpipe 5"\n';

  test.each([
    [STRAY, tsv],
    [STRAY.replaceAll('\n', '\r'), tsv],
    ['id\tv\na\t"Big\nb"\tB\n', csv],
    ['id\n"a\nb\nc"\n', tsv],
    ['id,v\na,"A\n', csv],
    ['id,v\na,"5\\" nail"\n', csv],
  ])('%j is refused, with the parameters that settle it', async (text, type) => {
    expect(await refusal(text, type)).toMatch(/line 2.*quote=none.*escape=backslash/);
  });

  test.each([
    [STRAY, { quote: 'none' }, ['a|"Big', 'b|B', 'c|pipe 5"']],
    [STRAY, { quote: '"' }, ['a|Big\nb\tB\nc\tpipe 5']],
    ['id\tv\na\t"two\nlines"\n', {}, ['a|two\nlines']],
    ['id\tv\na\t\\N\nb\t\\\\N\nc\t"x\\ty\\n\n\\.\n', COPY, ['a|∅', 'b|\\N', 'c|"x\ty\n']],
    ['id\tv\na\tx\r\\\ny\\\tz\n', COPY, ['a|x\r\ny\tz']],
    ['id,v\r\n"a","5\\" \\\\"\r\nb,\\N\r\nc,"x""y"', BACKSLASH, ['a|5" \\', 'b|∅', 'c|x"y']],
    ['id,v\na,C:\\data\n', BACKSLASH, ['a|C:\\data']],
    ['id,v\na,C:\\tmp\n', BACKSLASH, ['a|C:\tmp', 'ambiguous_escape']],
    ['a;1,5\nb;2\n', { fields: 'id, v' }, ['a|1,5', 'b|2']],
    ['id,v\na,A\n', { fields: 'id,v' }, ['a|A']],
    ['x|a\n', { fields: ',id' }, ['x|a', 'ignored_fields']],
  ])('%j with %j', async (text, options, wanted) => expect(await read(text, csv, options)).toEqual(wanted));

  test('`fields` must name the key', async () => {
    expect(await refusal('a,A', csv, { fields: 'x,v' })).toMatch(/`fields` does not name/);
  });

  test('escaped fields come back as they were, with their lines, wherever the pieces end', () => {
    const field = fc.option(fc.string({ unit: fc.constantFrom(...'aN ,"\r\n\t\\') }));
    const table = fc.array(fc.array(field, { minLength: 2 }), { minLength: 1 });
    return fc.assert(
      fc.asyncProperty(
        table,
        fc.constantFrom('', '"'),
        fc.constantFrom('\n', '\r\n'),
        fc.nat(80),
        async (rows, quote, end, cut) => {
          const write = (cell) => (cell === null ? '\\N' : quote + cell.replace(/[,"\r\n\\]/g, '\\$&') + quote);
          const lines = [['x'.repeat(2 ** 16 - cut)], ...rows].map((row) => row.map(write).join() + end);
          const grid = new DelimitedGrid(bodyOf(lines.join(''), csv), ',', limits, quote ? BACKSLASH : COPY);
          const records = (await all(grid.rows())).slice(1);
          expect(records.map(({ cells }) => cells)).toEqual(rows);
          expect(records.at(-1).line).toBe(lines.slice(0, -1).join('').split('\n').length);
        },
      ),
      runs(100),
    );
  });

  test('damaged text gives rows or a named error', () =>
    fc.assert(
      fc.asyncProperty(
        garbled(['id,v\n--,-\n"a\\"",\\N\nb,x\\\ny\n\nEnd\n'], ['\\', '"', 'id,v\n']),
        fc.constantFrom(COPY, BACKSLASH, { quote: 'none' }, { fields: 'id,v' }),
        async (text, options) => void (await unlessRefused(() => read(text, csv, options))),
      ),
      runs(200),
    ));
});

describe('the members that a ragged row may name', () => {
  async function possibleKeys(names, text) {
    const businessKey = names.map((name) => ({ name, type: 'text' }));
    const definition = checkDefinition('d', { businessKey, attributes: [{ name: 'v', type: 'text' }] });
    const times = new TimeRange(definition.history, '2025-01-01T00:00:00.000000Z');
    const reader = await RowReader.open(bodyOf(text, csv), definition, { missingFields: 'null' }, times, limits);
    const [{ rejected }] = await all(reader.chunks());
    return rejected[0].possibleKeys()?.map((key) => key.join('|'));
  }
  const numbered = (prefix, length) => Array.from({ length }, (_, i) => prefix + i);

  test('are its fields, and those that a delimiter cut apart', async () => {
    expect(await possibleKeys(['id'], 'id,v\nLee, Al,A')).toEqual(['Lee', 'Al', 'A', 'Lee, Al', 'Al,A']);
  });

  test('are found near their headings in a wide row, unless they could be anywhere', async () => {
    const parts = numbered('k', 4);
    const file = (extra) => `v,${numbered('f', 200)},${parts}\n${numbered('x', 201 + extra)},a,b,c,d`;
    expect(await possibleKeys(parts, file(1))).toContain('a|b|c|d');
    expect(await possibleKeys(parts, file(50))).toBeUndefined();
  });
});
