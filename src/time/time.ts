import { clockText, DAY_SECONDS, dayText, FIRST_SECOND, LAST_SECOND, secondsOf } from './calendar.js';
import { TimeZone } from './time-zone.js';

/** A time in UTC as `2024-03-01T12:00:00.000000Z`. The width is fixed, so text order is time order. */
export type Instant = string;

/** A calendar day as `2024-03-01`. */
export type Day = string;

/** Where a version starts or ends: an `Instant`, or a `Day` under date grain. */
export type Bound = string;

/** The settings of a history that turn times into bounds. */
export interface Grain {
  grain: 'timestamp' | 'date';
  timeZone: string;
}

const DAY_LENGTH = 10;
const FRACTION_AT = 20;

export const withinCalendar = (seconds: number): number => Math.min(Math.max(seconds, FIRST_SECOND), LAST_SECOND);

/** `fraction` is six digits. */
export function instantAt(seconds: number, fraction = '000000'): Instant {
  return `${dayText(seconds)}T${clockText(seconds)}.${fraction}Z`;
}

/** Like `instantAt`, but stops at the ends of the calendar. */
export function nearestInstant(seconds: number, fraction: string): Instant {
  if (seconds < FIRST_SECOND) return instantAt(FIRST_SECOND);
  return seconds > LAST_SECOND ? instantAt(LAST_SECOND, '999999') : instantAt(seconds, fraction);
}

/** Reads a `timestamptz` as PostgreSQL prints it in UTC: `2024-03-01 12:00:00.25+00`. */
export function fromPostgresTime(text: string): Instant {
  // Only a hand edit stores such a time as `infinity`. It is kept as it is, for `verify` to find.
  if (text[DAY_LENGTH] !== ' ' || !text.endsWith('+00')) return text;
  const fraction = text.length === 22 ? '000000' : text.slice(FRACTION_AT, -3).padEnd(6, '0');
  return `${text.slice(0, DAY_LENGTH)}T${text.slice(11, 19)}.${fraction}Z`;
}

const recentTimes = new Map<string, Instant>();

/** As `fromPostgresTime`, for times that many rows share. A string that is used again is far quicker to compare. */
export function fromSharedTime(text: string): Instant {
  let time = recentTimes.get(text);
  if (time !== undefined) return time;
  if (recentTimes.size === 1000) recentTimes.clear();
  recentTimes.set(text, (time = fromPostgresTime(text)));
  return time;
}

/** As the API shows it: a day as it is, and an instant without trailing zeros in its fraction. */
export function showTime(time: Bound): string;
export function showTime(time: Bound | null): string | null;
export function showTime(time: Bound | null): string | null {
  if (time === null || !time.endsWith('Z')) return time;
  let end = time.length - 1;
  while (end > FRACTION_AT && time[end - 1] === '0') end--;
  return `${time.slice(0, end === FRACTION_AT ? end - 1 : end)}Z`;
}

/** The bound that an instant falls on: itself or, under date grain, its day in the dimension's zone. */
export function boundOf(instant: Instant, { grain, timeZone }: Grain): Bound {
  if (grain === 'timestamp') return instant;
  if (timeZone === 'UTC') return instant.slice(0, DAY_LENGTH);
  const seconds = secondsOf(instant);
  return dayText(withinCalendar(seconds + TimeZone.named(timeZone).offsetAt(seconds)));
}

/** The first instant that falls on a bound. */
export function startOf(bound: Bound, { grain, timeZone }: Grain): Instant {
  if (grain === 'timestamp') return bound;
  return instantAt(withinCalendar(TimeZone.named(timeZone).momentsOf(secondsOf(bound)).earliest));
}

/** The last instant that may fall on a bound. Where the clocks go back at midnight, some before it are the next day's. */
export function endOf(bound: Bound, { grain, timeZone }: Grain): Instant {
  if (grain === 'timestamp') return bound;
  const midnight = TimeZone.named(timeZone).momentsOf(secondsOf(bound) + DAY_SECONDS).latest;
  return nearestInstant(midnight - 1, '999999');
}

/** Stops at the ends of the calendar. */
export function addMicroseconds(instant: Instant, count: number): Instant {
  const microseconds = Number(instant.slice(FRACTION_AT, -1)) + count;
  const carried = Math.floor(microseconds / 1e6);
  return nearestInstant(secondsOf(instant) + carried, String(microseconds - carried * 1e6).padStart(6, '0'));
}

/** Moves a day, or an instant by days of 24 hours. Stops at the ends of the calendar. */
export function addDays(time: Bound, count: number): Bound {
  return dayText(withinCalendar(secondsOf(time) + count * DAY_SECONDS)) + time.slice(DAY_LENGTH);
}

/** PostgreSQL counts time from here, in seconds. */
export const YEAR_2000 = secondsOf('2000-01-01');

export function microsecondsBetween(earlier: Instant, later: Instant): number {
  const fraction = (instant: Instant) => Number(instant.slice(FRACTION_AT, -1));
  return (secondsOf(later) - secondsOf(earlier)) * 1e6 + fraction(later) - fraction(earlier);
}
