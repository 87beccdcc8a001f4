import { DAY_SECONDS } from '../../time/calendar.js';
import { errorCell, formattedCell, numberCell, type Cell, type TypedCell } from '../../values/cells.js';
import { epochDay, epochTime, TIME_UNITS } from '../../values/epoch-time.js';
import { damagedWorkbook, type Part } from './archive.js';
import { sectionsOf, symbolsOf, type Section } from './format-code.js';
import { codeWriter } from './shown-code.js';
import { timeWriter } from './shown-time.js';
import { readXml } from './xml.js';

/** Makes a cell of a stored number, as its format means it. */
export type NumberFormat = (text: string, from1904: boolean) => Cell;

const MOST_STYLES = 100_000;
/** A spreadsheet holds about 250. */
const MOST_CUSTOM_FORMATS = 5000;

const BUILT_IN_TIMES = new Map(
  Object.entries({
    18: 'h:mm AM/PM',
    19: 'h:mm:ss AM/PM',
    20: 'h:mm',
    21: 'h:mm:ss',
    32: 'h:mm',
    33: 'h:mm:ss',
    45: 'mm:ss',
    46: '[h]:mm:ss',
    47: 'mm:ss.0',
  }).map(([id, code]) => [Number(id), custom(code)]),
);

function builtIn(id: number): NumberFormat {
  const isDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return BUILT_IN_TIMES.get(id) ?? (isDate ? dateFormat : generalNumber);
}

function custom(code: string): NumberFormat {
  const sections = sectionsOf(code);
  const symbols = sections.map(symbolsOf).join('');
  if (/[yd]/.test(symbols)) return dateFormat;
  if (/[hs[]/.test(symbols)) return timeFormat(sections.find((section) => /[hs[]/.test(symbolsOf(section)))!);
  return symbols.includes('m') ? dateFormat : codeFormat(sections);
}

function codeFormat(sections: Section[]): NumberFormat {
  const writers = sections.map(codeWriter);
  if (!writers.some(Boolean)) return generalNumber;
  return (text) => {
    const cell = generalNumber(text);
    const writer = writers[sections.findIndex(({ applies }) => applies?.(Number(text)) ?? true)];
    const shown = writer?.(cell.text);
    return shown && shown !== cell.text ? formattedCell(shown, cell.text) : cell;
  };
}

function timeFormat(section: Section): NumberFormat {
  const write = timeWriter(section);
  return (text) => {
    const millis = millisOf(text);
    return Number.isSafeInteger(millis) ? formattedCell(write(millis), generalNumber(text).text) : errorCell(text);
  };
}

function dateFormat(text: string, from1904: boolean): Cell {
  const millis = millisOf(text);
  return Number.isSafeInteger(millis) ? serialDate(millis, from1904) : errorCell(text);
}

/** By a cell's style. */
export async function readNumberFormats(part: Part): Promise<NumberFormat[]> {
  const customs = new Map<number, NumberFormat>();
  const ids: number[] = [];
  let section = '';
  await readXml(part, {
    open(name, { numFmtId, formatCode = '' }) {
      if (name === 'numFmts' || name === 'cellXfs') section = name;
      if (ids.length + customs.size > MOST_STYLES) return;
      if (section === 'numFmts' && name === 'numFmt') customs.set(Number(numFmtId), custom(formatCode));
      if (customs.size > MOST_CUSTOM_FORMATS)
        throw damagedWorkbook(`it has more than ${MOST_CUSTOM_FORMATS} number formats`);
      if (section === 'cellXfs' && name === 'xf') ids.push(Number(numFmtId ?? 0));
    },
    close(name) {
      if (name === section) section = '';
    },
  });
  return ids.map((id) => customs.get(id) ?? builtIn(id));
}

const DAY_MILLIS = DAY_SECONDS * 1000;

/** A double cannot hold a date to the microsecond, and a spreadsheet shows at most milliseconds. */
function millisOf(days: string): number {
  return Math.round(Number(days) * DAY_MILLIS);
}

function serialDate(millis: number, from1904: boolean): Cell {
  const serial = Math.floor(millis / DAY_MILLIS);
  // The 1900 system counts a 29 February 1900, which never was.
  if (!from1904 && serial === 60) return errorCell('1900-02-29');
  const daysTo1970 = from1904 ? 24_107 : serial > 0 && serial < 60 ? 25_568 : 25_569;
  if (millis % DAY_MILLIS === 0) return epochDay(serial - daysTo1970);
  return epochTime(BigInt(millis - daysTo1970 * DAY_MILLIS), TIME_UNITS.millis, '');
}

/** A spreadsheet keeps 15 digits, and stores 1.1 + 2.2 as 3.3000000000000003. */
export function generalNumber(text: string): TypedCell {
  const number = Number(text);
  if (!Number.isFinite(number)) return errorCell(text);
  if (Math.abs(number) >= 2 ** 53 && /e/i.test(text)) return numberCell(String(number));
  return numberCell(/^-?\d+$/.test(text) ? text : String(Number(number.toPrecision(15))));
}
