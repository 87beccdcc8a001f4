import type { Limits } from '../../config/limits.js';
import { invalidRequest, type Warning } from '../../model/errors.js';
import type { FileOptions, SpooledBody } from '../../model/rows.js';
import { quoted } from '../../values/cells.js';
import { GridRecords } from '../grid-records.js';
import { findHeader, givenHeader, hasHeader } from '../header.js';
import { looseName } from '../headings.js';
import type { Records } from '../records.js';
import { listNames } from '../refusals.js';
import { Archive } from './archive.js';
import { SheetGrid } from './sheet-grid.js';
import { readWorkbook, type Sheet } from './workbook.js';

export async function openWorkbook(
  body: SpooledBody,
  keyFields: readonly string[],
  { sheet: sheetName, fields }: FileOptions,
  limits: Limits,
): Promise<Records> {
  const workbook = await readWorkbook(await Archive.open(body, limits));
  const { sheets } = workbook;
  const visibleFirst = sheets.toSorted((a, b) => Number(a.hidden) - Number(b.hidden));
  const candidates = sheetName === undefined ? visibleFirst : [sheetNamed(sheets, sheetName)];
  const grids = candidates.map((sheet) => new SheetGrid(sheet, workbook));
  const header = await (fields === undefined
    ? findHeader(grids, keyFields, (guesses) => guesses.find(({ width }) => width > 1) ?? guesses[0])
    : givenHeader(grids.slice(0, 1), fields, keyFields));
  await header?.grid.fillMergesBelow(header.line);
  const warnings = header ? await otherSheets(header.grid, grids.slice(grids.indexOf(header.grid) + 1), keyFields) : [];
  return new GridRecords(header, { pointMayGroup: false, endsAtLastValue: true, warnings });
}

/** By its name, or else by its number from 1. */
function sheetNamed(sheets: Sheet[], name: string): Sheet {
  const sheet =
    sheets.find((each) => each.name === name) ??
    sheets.find((each) => looseName(each.name) === looseName(name)) ??
    sheets[Number(name) - 1];
  if (sheet) return sheet;
  throw invalidRequest(
    `The workbook has no sheet ${quoted(name)}.`,
    `Set \`sheet\` to one of ${listNames(sheets.map((each) => each.name))}.`,
  );
}

async function otherSheets(read: SheetGrid, others: SheetGrid[], keyFields: readonly string[]): Promise<Warning[]> {
  const names: string[] = [];
  for (const grid of others) if (!grid.sheet.hidden && (await hasHeader(grid, keyFields))) names.push(grid.sheet.name);
  if (names.length === 0) return [];
  const message = `Only the sheet ${quoted(read.sheet.name)} was read, and not ${listNames(names)}. Choose with \`sheet\`.`;
  return [{ code: 'ignored_sheets', message }];
}
