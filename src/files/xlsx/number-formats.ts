import { clockText, DAY_SECONDS } from '../../time/calendar.js';
import { errorCell, numberCell, type Cell } from '../../values/cells.js';
import { epochDay, epochTime, TIME_UNITS } from '../../values/epoch-time.js';
import type { Part } from './archive.js';
import { readXml } from './xml.js';

/** What a cell's format says of its number. A count of digits is a format such as `00000`, which pads a code. */
export type NumberFormat = 'number' | 'date' | 'clock' | { digits: number };

const MOST_STYLES = 100_000;

function builtIn(id: number): NumberFormat {
  if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47) || id === 32 || id === 33) return 'clock';
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'date' : 'number';
}

function custom(code: string): NumberFormat {
  if (/^0{2,30}$/.test(code)) return { digits: code.length };
  // Quoted text, escapes, colours and locales may hold any letter.
  const tokens = code.slice(0, 255).replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general/gi, '');
  if (/[yd]/i.test(tokens)) return 'date';
  return /[hs]/i.test(tokens) ? 'clock' : /m/i.test(tokens) ? 'date' : 'number';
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
      if (section === 'cellXfs' && name === 'xf') ids.push(Number(numFmtId ?? 0));
    },
    close(name) {
      if (name === section) section = '';
    },
  });
  return ids.map((id) => customs.get(id) ?? builtIn(id));
}

/** A cell's stored number as its format means it. */
export function formattedNumber(text: string, format: NumberFormat, from1904: boolean): Cell {
  if (format === 'number') return shownNumber(text);
  if (typeof format === 'object') return /^\d+$/.test(text) ? text.padStart(format.digits, '0') : shownNumber(text);
  // A double cannot hold a date to the microsecond, and a spreadsheet shows at most milliseconds.
  const millis = Math.round(Number(text) * DAY_SECONDS * 1000);
  if (!Number.isSafeInteger(millis)) return errorCell(text);
  if (format === 'clock' && millis >= 0 && millis < DAY_MILLIS) return clockText(Math.floor(millis / 1000));
  return format === 'clock' ? shownNumber(text) : serialDate(millis, from1904);
}

const DAY_MILLIS = DAY_SECONDS * 1000;

function serialDate(millis: number, from1904: boolean): Cell {
  const serial = Math.floor(millis / DAY_MILLIS);
  // The 1900 system counts a 29 February 1900, which never was.
  if (!from1904 && serial === 60) return errorCell('1900-02-29');
  const daysTo1970 = from1904 ? 24_107 : serial > 0 && serial < 60 ? 25_568 : 25_569;
  if (millis % DAY_MILLIS === 0) return epochDay(serial - daysTo1970);
  return epochTime(BigInt(millis - daysTo1970 * DAY_MILLIS), TIME_UNITS.millis, '');
}

/** A spreadsheet keeps 15 digits, and stores 1.1 + 2.2 as 3.3000000000000003. */
function shownNumber(text: string): Cell {
  const number = Number(text);
  if (!Number.isFinite(number)) return errorCell(text);
  if (Math.abs(number) >= 2 ** 53 && /e/i.test(text)) return numberCell(String(number));
  return numberCell(/^-?\d+$/.test(text) ? text : String(Number(number.toPrecision(15))));
}
