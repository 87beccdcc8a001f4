import type { DateOrder } from '../model/definition.js';
import { isCalendarDay, midnightOf } from '../time/calendar.js';
import { TimeZone } from '../time/time-zone.js';
import { invalidValue, quoted, ValueFault, type Cell, type Spelling } from './cells.js';
import { withoutFormula } from './export-habits.js';
import { TIME_CUT } from './value-warnings.js';

/** A time as it was written. */
export interface WrittenTime {
  /** What the calendar and the clock read, in seconds since 1970. */
  wallClock: number;
  /** Six digits. */
  fraction: string;
  /** Seconds ahead of UTC, where it says. */
  offset: number | undefined;
  /** The zone that it names, as Oracle does. */
  zone?: TimeZone | undefined;
}

const MAX_LENGTH = 80;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const MONTH_NUMBERS = new Map([
  ...MONTHS.flatMap((name, i) => [[name, i + 1] as const, [name.slice(0, 3), i + 1] as const]),
  ['sept', 9],
]);

const WEEKDAY = /^(?:(?:mon|fri|sun)(?:day)?|tue(?:s|sday)?|wed(?:nesday)?|thu(?:rs?|rsday)?|sat(?:urday)?)\.?,? /;

/** `first` and `second` are the day and the month, in an order that the text does not give. */
const DATE_FORMS = [
  /^(?<year>\d{4})([-/.])(?<month>\d\d?|[a-z]{3,9})\2(?<day>\d\d?)(?!\d)/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)(?!\d)/,
  /^(?<first>\d\d?)([-/.])(?<second>\d\d?)\2(?<year>\d{4}|\d\d?)(?!\d)/,
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?<month>[a-z]{3,9})[.,]?[-/ ]?(?<year>\d{4}|\d\d)(?!\d)/,
  /^(?<month>[a-z]{3,9})\.?[-/ ]?(?<day>\d\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ])(?<year>\d{4}|\d\d)(?!\d)/,
];

/** SQL Server puts a colon before its thousandths. */
const SECONDS = String.raw`(?<second>\d\d)(?:(?:[.,]|:(?=\d{3}(?!\d)))(?<fraction>\d+))?`;
const HALF = String.raw`(?: ?(?<half>[ap])\.?m\.?)?`;
const OFFSET = String.raw`(?<sign>[+−-])(?<hours>\d\d)(?::?(?<minutes>[0-5]\d)(?::(?<seconds>[0-5]\d))?)?`;
const ZONE = String.raw`(?: ?(?<utc>z|utc|gmt)| ?(?:utc|gmt)?${OFFSET}| (?<region>[a-z]+/[\w/+-]+))?`;
const CLOCK_FORMS = [
  String.raw`(?:t|,? | at )(?<hour>\d\d?)(?::(?<minute>\d\d)(?::${SECONDS})?|(?= ?[ap]))${HALF}`,
  String.raw`t(?<hour>\d\d)(?:(?<minute>\d\d)(?:${SECONDS})?)?`,
  // Oracle's `01-MAR-24 10.30.00.000000 AM` and Db2's `2024-03-01-10.30.00.000000`.
  String.raw`[ -](?<hour>\d\d?)\.(?<minute>\d\d)\.${SECONDS}${HALF}`,
  // SAS's `01MAR2024:10:30:00`.
  String.raw`:(?<hour>\d\d?):(?<minute>\d\d):${SECONDS}${HALF}`,
].map((clock) => new RegExp(`^${clock}${ZONE}$`));

type Fields = Partial<Record<string, string>>;

function split(text: string): { date: Fields; clock: Fields } | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const tidy = text.toLowerCase().replace(/\s+/g, ' ').replace(WEEKDAY, '');
  const date = firstMatch(DATE_FORMS, tidy);
  if (!date?.groups) return undefined;
  const rest = tidy.slice(date[0].length);
  const clock = rest === '' ? {} : firstMatch(CLOCK_FORMS, rest)?.groups;
  return clock && { date: date.groups, clock };
}

function firstMatch(forms: RegExp[], text: string): RegExpExecArray | undefined {
  for (const form of forms) {
    const match = form.exec(text);
    if (match) return match;
  }
  return undefined;
}

/** Undefined where the century is not known. */
function fullYear({ year = '' }: Fields, yearsFrom: number | undefined): number | undefined {
  if (year.length === 4) return Number(year);
  if (year.length !== 2 || yearsFrom === undefined) return undefined;
  return yearsFrom + ((Number(year) - (yearsFrom % 100) + 100) % 100);
}

/** The only order in which the fields are a day of the calendar, if there is just one. */
function evidentOrder({ first, second }: Fields, year: number | undefined): DateOrder | undefined {
  if (first === undefined || year === undefined) return undefined;
  const dayFirst = isCalendarDay(year, Number(second), Number(first));
  const monthFirst = isCalendarDay(year, Number(first), Number(second));
  return dayFirst === monthFirst ? undefined : dayFirst ? 'dmy' : 'mdy';
}

/** The order that a cell proves its field to have, if any: `13/03/2024` does, and `01/03/2024` does not. */
export function provenDateOrder(cell: Cell, yearsFrom?: number): DateOrder | undefined {
  const fields = typeof cell === 'string' ? split(withoutFormula(cell.trim())) : undefined;
  return fields && evidentOrder(fields.date, fullYear(fields.date, yearsFrom));
}

/** Whether a time that could be read gives more than its day. */
export function hasClock(text: string): boolean {
  return split(withoutFormula(text.trim()))?.clock.hour !== undefined;
}

/** A date, with or without a time, as people write it. */
export function spelledTime(text: string, spelling: Spelling): WrittenTime | ValueFault {
  const fields = split(text);
  if (!fields) return notATime(text);
  const midnight = readDay(text, fields.date, spelling);
  if (midnight instanceof ValueFault) return midnight;
  const time = readClock(text, fields.clock, midnight);
  if (!(time instanceof ValueFault) && /[1-9]/.test(fields.clock.fraction?.slice(6) ?? '')) spelling.warn(TIME_CUT);
  return time;
}

function notATime(text: string): ValueFault {
  const cause = /^-?[\d.]+$/.test(text) ? ': a count of days or seconds does not say where it starts' : '';
  return invalidValue(text, `is not a date or time${cause}. Write it as 2024-03-01 or 2024-03-01T12:30:00Z.`);
}

function readDay(text: string, date: Fields, spelling: Spelling): number | ValueFault {
  const { month = '', day, first, second } = date;
  if (first === undefined && !MONTH_NUMBERS.has(month) && Number.isNaN(Number(month))) return notATime(text);
  const year = fullYear(date, spelling.yearsFrom);
  if (year === undefined)
    return new ValueFault(
      'ambiguous_date',
      `${quoted(text)} does not give its century. Write four digits for the year, or set yearsFrom: with 1950, the last two digits mean 1950 to 2049.`,
    );
  if (first === undefined) return dayOf(text, year, MONTH_NUMBERS.get(month) ?? Number(month), Number(day));

  const [a, b] = [Number(first), Number(second)];
  const evident = evidentOrder(date, year);
  if (a === b || (!evident && !isCalendarDay(year, a, b))) return dayOf(text, year, a, b);
  const order = spelling.dateOrder() ?? evident;
  if (order === undefined)
    return new ValueFault(
      'ambiguous_date',
      `${quoted(text)} could have the day or the month first. Set dateOrder to "dmy" or "mdy".`,
    );
  if (order === 'both')
    return new ValueFault(
      'ambiguous_date',
      `${quoted(text)} is among dates of which some have the day first and some the month. Write them in one order, or set dateOrder to reject the others.`,
    );
  if (evident && evident !== order)
    return invalidValue(text, `is no date in the order "${order}". Correct it, or set dateOrder to "${evident}".`);
  return order === 'dmy' ? midnightOf(year, b, a) : midnightOf(year, a, b);
}

function dayOf(text: string, year: number, month: number, day: number): number | ValueFault {
  if (isCalendarDay(year, month, day)) return midnightOf(year, month, day);
  return invalidValue(text, 'is not a day of the calendar. Correct it or, if it means no date, list it in nullValues.');
}

function readClock(text: string, clock: Fields, midnight: number): WrittenTime | ValueFault {
  const { half, fraction = '', sign, utc, region } = clock;
  const [hour, minute, second] = [Number(clock.hour ?? 0), Number(clock.minute ?? 0), Number(clock.second ?? 0)];
  const endOfDay = hour === 24 && minute + second + Number(fraction) === 0;
  const hourExists = half === undefined ? hour < 24 || endOfDay : hour >= 1 && hour <= 12;
  if (!hourExists || minute > 59 || second > 59)
    return invalidValue(text, 'is not a time of day. Send one from 00:00:00 to 23:59:59.');

  const distance = Number(clock.hours ?? 0) * 3600 + Number(clock.minutes ?? 0) * 60 + Number(clock.seconds ?? 0);
  if (distance >= 16 * 3600) return invalidValue(text, 'has an offset that no zone has. Send one below 16 hours.');
  const zone = region === undefined ? undefined : TimeZone.find(region);
  if (region !== undefined && !zone) return invalidValue(text, 'names no known time zone. Send an offset instead.');
  const hours = half === undefined ? hour : (hour % 12) + (half === 'p' ? 12 : 0);
  return {
    wallClock: midnight + hours * 3600 + minute * 60 + second,
    fraction: fraction.slice(0, 6).padEnd(6, '0'),
    offset: (sign ?? utc) === undefined ? undefined : sign === '+' ? distance : 0 - distance,
    zone,
  };
}
