// Gregorian arithmetic on whole seconds since 1970. A `Date` would do, but it is several times slower.

export const DAY_SECONDS = 86_400;

const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
const TWO_DIGITS = Array.from({ length: 100 }, (_, n) => String(n).padStart(2, '0'));

const twoDigits = (n: number): string => TWO_DIGITS[n] ?? '';

function daysBeforeYear(year: number): number {
  const past = year - 1;
  return 365 * past + Math.floor(past / 4) - Math.floor(past / 100) + Math.floor(past / 400) - 719_162;
}

function daysBeforeMonth(year: number, month: number): number {
  const leapDay = month > 2 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return (DAYS_BEFORE_MONTH[month - 1] ?? 0) + (leapDay ? 1 : 0);
}

export function isCalendarDay(year: number, month: number, day: number): boolean {
  if (!(year >= 1 && month >= 1 && month <= 12 && day >= 1)) return false;
  return day <= 28 || day <= daysBeforeMonth(year, month + 1) - daysBeforeMonth(year, month);
}

export function midnightOf(year: number, month: number, day: number): number {
  return (daysBeforeYear(year) + daysBeforeMonth(year, month) + day - 1) * DAY_SECONDS;
}

/** Years have four digits, so that text order is time order. */
export const FIRST_SECOND = midnightOf(1, 1, 1);
export const LAST_SECOND = midnightOf(10_000, 1, 1) - 1;

/** As `2024-03-01`. */
export function dayText(seconds: number): string {
  const days = Math.floor(seconds / DAY_SECONDS);
  let year = Math.floor(days / 365.2425) + 1971;
  while (daysBeforeYear(year) > days) year--;
  const dayOfYear = days - daysBeforeYear(year);
  let month = Math.floor(dayOfYear / 31) + 1;
  if (daysBeforeMonth(year, month + 1) <= dayOfYear) month++;
  const day = dayOfYear - daysBeforeMonth(year, month) + 1;
  return `${twoDigits(Math.floor(year / 100))}${twoDigits(year % 100)}-${twoDigits(month)}-${twoDigits(day)}`;
}

/** As `12:30:00`. */
export function clockText(seconds: number): string {
  const ofDay = seconds - Math.floor(seconds / DAY_SECONDS) * DAY_SECONDS;
  return `${twoDigits(Math.floor(ofDay / 3600))}:${twoDigits(Math.floor(ofDay / 60) % 60)}:${twoDigits(ofDay % 60)}`;
}

/** The number that two digits spell. */
export function pairAt(text: string, at: number): number {
  return (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
}

export const yearOf = (iso: string): number => pairAt(iso, 0) * 100 + pairAt(iso, 2);

/** Reads the start of `2024-03-01` or `2024-03-01T12:30:00`, whatever follows it. */
export function secondsOf(iso: string): number {
  const midnight = midnightOf(yearOf(iso), pairAt(iso, 5), pairAt(iso, 8));
  return iso.length < 19 ? midnight : midnight + pairAt(iso, 11) * 3600 + pairAt(iso, 14) * 60 + pairAt(iso, 17);
}
