import { DAY_SECONDS, isCalendarDay, midnightOf, pairAt, secondsOf, yearOf } from './calendar.js';
import { addMicroseconds, nearestInstant, type Instant } from './time.js';

/** Calendar months, and then a fixed length. A day is 24 hours. */
export interface Duration {
  months: number;
  seconds: number;
}

const WHOLE = '(\\d{1,9})';
const NUMBER = '(\\d{1,9}(?:[.,]\\d{1,9}(?=.$))?)';
const DURATION = new RegExp(
  `^P(?=.)(?:${WHOLE}Y)?(?:${WHOLE}M)?(?:${NUMBER}W)?(?:${NUMBER}D)?(?:T(?=.)(?:${NUMBER}H)?(?:${NUMBER}M)?(?:${NUMBER}S)?)?$`,
);

/** Reads ISO 8601's `P1DT2H`, or gives null. The last part may have a fraction, unless it is years or months. */
export function parseDuration(text: string): Duration | null {
  const parts = DURATION.exec(text)?.slice(1) as (string | undefined)[] | undefined;
  if (!parts) return null;
  const [years = 0, months = 0, weeks = 0, days = 0, hours = 0, minutes = 0, seconds = 0] = parts.map((part = '0') =>
    Number(part.replace(',', '.')),
  );
  return {
    months: years * 12 + months,
    seconds: (weeks * 7 + days) * DAY_SECONDS + hours * 3600 + minutes * 60 + seconds,
  };
}

/** Moves an instant on, or back where `sign` is -1, in UTC. A month after 31 January is the last of February. */
export function addDuration(instant: Instant, { months, seconds }: Duration, sign: 1 | -1 = 1): Instant {
  const place = yearOf(instant) * 12 + pairAt(instant, 5) - 1 + sign * months;
  const year = Math.floor(place / 12);
  const month = place - year * 12 + 1;
  let day = pairAt(instant, 8);
  while (day > 28 && !isCalendarDay(year, month, day)) day--;
  const ofDay = secondsOf(instant) - secondsOf(instant.slice(0, 10));
  const whole = midnightOf(year, month, day) + ofDay + sign * Math.floor(seconds);
  return addMicroseconds(nearestInstant(whole, instant.slice(20, -1)), sign * Math.round((seconds % 1) * 1e6));
}
