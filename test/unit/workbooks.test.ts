import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Limits } from '../../src/config/limits.js';
import { checkDefinition } from '../../src/definition/check-definition.js';
import { RowReader } from '../../src/files/row-reader.js';
import { bodyOf } from '../../src/files/spool.js';
import { TimeRange } from '../../src/values/time-range.js';
import { workbook, XLSX } from '../support/files.js';

const HEADER = ['id', 'v'];

/** Each row as `key=value`, or as `key!code` if it is rejected. A `{ serial }` cell has `format`, a code or an id. */
async function read(rows, { type = 'text', format = 0, merged = [], recalculates = false } = {}) {
  const parts = unzipSync(workbook({ Data: rows }));
  const edit = (path, from, to) => (parts[path] = strToU8(strFromU8(parts[path]).replace(from, () => to)));
  const code = `<numFmts><numFmt numFmtId="164" formatCode='${String(format).replaceAll('<', '&lt;')}'/></numFmts>`;
  edit('xl/styles.xml', '"22"', `"${typeof format === 'number' ? format : 164}"`);
  edit('xl/styles.xml', '<cellXfs>', `${code}<cellXfs>`);
  edit(
    'xl/s0.xml',
    '</sheetData>',
    `</sheetData><mergeCells>${merged.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells>`,
  );
  edit('xl/workbook.xml', '</sheets>', `</sheets><calcPr fullCalcOnLoad="${Number(recalculates)}"/>`);

  const definition = checkDefinition('d', {
    businessKey: [{ name: 'id', type: 'text' }],
    attributes: [{ name: 'v', type }],
  });
  const times = new TimeRange(definition.history, '2025-01-01T00:00:00.000000Z');
  const reader = await RowReader.open(
    bodyOf(zipSync(parts), XLSX),
    definition,
    { missingFields: 'null' },
    times,
    new Limits(),
  );
  const found = [];
  for await (const { rows: good, rejected } of reader.chunks()) {
    found.push(...good.map(({ key, values }) => `${key}=${values[0]}`));
    found.push(...rejected.map(({ key, reject }) => `${key}!${reject.code}`));
  }
  return found.sort();
}

const PHONE = '[<=9999999]###\\-####;\\(###\\)\\ ###\\-####';

test.for([
  ['00000', 2134, '02134'],
  ['000', 12345, '12345'],
  ['00000\\-0000', 21341234, '02134-1234'],
  ['000-00-0000', 12345678, '012-34-5678'],
  ['[<=99999]00000;00000-0000', 501, '00501'],
  [PHONE, 5550100, '555-0100'],
  [PHONE, 2125550100, '(212) 555-0100'],
  ['0#" "##" "##" "##" "##', 123456789, '01 23 45 67 89'],
  ['000\\.000\\.000\\-00', 1234567890, '012.345.678-90'],
  ['[Blue]"HS;d-"0000_)', 42, 'HS;d-0042'],
  ['"No. "General', 42, 'No. 42'],
  ['000.00', 12.5, '012.50'],
  ['00000', 1.5, '1.5'],
  ['#,##0.00', 1234.5, '1234.5'],
  ['"$"0', 12, '12'],
  ['0%', 0.5, '0.5'],
  ['0.00E+00', 1200, '1200'],
  ['[h]:mm:ss', 8.5 / 24, '08:30:00'],
  [46, 37.5 / 24, '37:30:00'],
  ['[h]:mm;@', -1.5 / 24, '-01:30'],
  ['[mm]:ss', 1.5 / 24, '90:00'],
  ['[m]', 1.5, '2160'],
  ['[h]"h "mm"m"', 1.5625, '37h 30m'],
  ['mm:ss.00', 61.257 / 86400, '01:01.26'],
  ['hh:mm:ss', 59.6 / 86400, '00:01:00'],
  [20, 45352.75, '18:00'],
  [18, 0.5, '12:00 PM'],
  ['[$-409]h:mm:ss\\ AM/PM', 8.5 / 24, '8:30:00 AM'],
])('in the format %s, %d is the text %s, and still a number', async ([format, serial, shown]) => {
  const rows = [HEADER, ['a', { serial }]];
  expect(await read(rows, { format })).toEqual([`a=${shown}`]);
  expect(await read(rows, { format, type: 'decimal' })).toEqual([`a=${Number(serial.toPrecision(15))}`]);
});

test('a merged cell gives its value to each of its rows, and no further', async () => {
  const rows = [HEADER, ['a', 'EU'], ['b'], ['c', 'hidden'], ['d'], ['e', 'US'], [null, 'CA']];
  expect(await read(rows, { merged: ['A6:A7', 'B2:C4'] })).toEqual(['a=EU', 'b=EU', 'c=EU', 'd=null', 'e=CA', 'e=US']);
});

test('merged titles and headings make no rows, and nor does a row that is merged whole', async () => {
  const rows = [['id'], [], HEADER, [null, null], ['a', 'A'], [], ['b', 'B']];
  const merged = ['A1:B2', 'A3:A4', 'B3:B4', 'A5:A6', 'B5:B6', 'B7:B1048576'];
  expect(await read(rows, { merged })).toEqual(['a=A', 'b=B']);
  expect(await read([HEADER, [null, 'in euros'], ['a', 'A']], { merged: ['A1:A2'] })).toEqual([
    'a=A',
    'empty!missing_key',
  ]);
});

test('merges are found across the pieces in which a sheet is read', async () => {
  const pairs = Array.from({ length: 5000 }, (_, i) => i);
  const rows = [HEADER, ...pairs.flatMap((i) => [[`a${i}`, i], [`b${i}`]])];
  const merged = pairs.map((i) => `B${2 * i + 2}:B${2 * i + 3}`).reverse();
  expect(await read(rows, { merged })).toEqual(pairs.flatMap((i) => [`a${i}=${i}`, `b${i}=${i}`]).sort());
});

test.for([
  ['><f>1+1</f>', false, 'a!invalid_value'],
  ['><f>1+1</f><v/>', false, 'a!invalid_value'],
  ['><f>1+1</f><v>0</v>', true, 'a!invalid_value'],
  [' t="str"><f>A1</f><v></v>', true, 'a!invalid_value'],
  [' t="str"><f>""</f><v></v>', false, 'a=null'],
  ['><f>1-1</f><v>0</v>', false, 'a=0'],
  ['><f>1+1</f><v>2</v>', true, 'a=2'],
  ['><v>0</v>', true, 'a=0'],
  [' t="b"><v>true</v>', false, 'a=true'],
  [' t="b"><v>FALSE</v>', false, 'a=false'],
  [' t="b"><v>maybe</v>', false, 'a!invalid_value'],
])('the cell %s, with fullCalcOnLoad %s, gives %s', async ([xml, recalculates, wanted]) => {
  expect(await read([HEADER, ['a', { xml }]], { recalculates })).toEqual([wanted]);
});

test('an array that was never calculated rejects each of its rows', async () => {
  const rows = [HEADER, ['a', { xml: '><f t="array" ref="B2:B3">C2:C3</f><v>0</v>' }], ['b', 0], ['c', 0]];
  expect(await read(rows, { recalculates: true })).toEqual(['a!invalid_value', 'b!invalid_value', 'c=0']);
});
