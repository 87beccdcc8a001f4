import { equal } from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetWriteFile } from 'hyparquet-writer';
import Papa from 'papaparse';
import { MEDIA_TYPES } from '../../dist/src/files/media-types.js';
import { Spill } from '../../dist/src/files/spill.js';
import { WorkbookWriter } from '../../dist/src/files/output/workbook-writer.js';
import { filesFor, withService } from '../harness.js';

function writeWorkbook(path, names, rows) {
  const output = new Spill(Infinity);
  const writer = new WorkbookWriter([...names, 'x', 'y', 'z'], output);
  for (let at = 0; at < rows.length; at += 5000)
    writer.write(rows.slice(at, at + 5000).map((row) => [...row, ...row.slice(0, 3)]));
  writer.end();
  writeFileSync(path, Buffer.concat([...output.pieces()]));
}

export function formats(context) {
  const { folder, size } = context;
  const { initial } = filesFor(folder, size);
  const [names, ...rows] = Papa.parse(readFileSync(initial, 'utf8').trimEnd()).data;
  const paths = {
    csv: initial,
    ...Object.fromEntries(['parquet', 'ndjson', 'xlsx'].map((format) => [format, join(folder, format)])),
  };
  const columnData = names.map((name, i) => ({ name, type: 'STRING', data: rows.map((row) => row[i]) }));
  parquetWriteFile({ filename: paths.parquet, columnData, rowGroupSize: size });
  writeFileSync(
    paths.ndjson,
    rows.map((row) => JSON.stringify(Object.fromEntries(names.map((name, i) => [name, row[i]])))).join('\n'),
  );
  writeWorkbook(paths.xlsx, names, rows.slice(0, size / 5));

  return withService(context, async (service) => {
    const figures = [];
    let csvPerRow;
    for (const [format, path] of Object.entries(paths)) {
      await service.restart();
      await service.define(format);
      service.settle();
      const { members, seconds } = await service.load(format, { path }, {}, { type: MEDIA_TYPES[format] });
      equal(members.new, format === 'xlsx' ? size / 5 : size);
      csvPerRow ??= seconds / members.new;
      const what =
        { parquet: 'parquet in one row group', xlsx: 'xlsx, a fifth of the rows by 10 columns' }[format] ?? format;
      if (format !== 'csv') figures.push([`${what}: a row, times CSV`, seconds / members.new / csvPerRow]);
      figures.push([`${what}: peak memory, MB`, service.peak, { most: 1024 }]);
    }
    return figures;
  });
}
