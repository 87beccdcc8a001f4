import { clockText, DAY_SECONDS, dayText, FIRST_SECOND, LAST_SECOND } from '../time/calendar.js';
import { errorCell, timeCell, type TypedCell } from './cells.js';

/** How many decimals of a second a unit has. */
export const TIME_UNITS = { millis: 3, micros: 6, nanos: 9 } as const;

const outOfRange = (count: number | bigint) => errorCell(`${count}, a time outside the years 1 to 9999,`);

/** A count of days since 1970 as a date. */
export function epochDay(days: number): TypedCell {
  const seconds = days * DAY_SECONDS;
  return Number.isInteger(days) && seconds >= FIRST_SECOND && seconds <= LAST_SECOND
    ? timeCell(dayText(seconds))
    : outOfRange(days);
}

/** A count of ticks since 1970 as a time: in UTC, or on a clock whose zone is not known. */
export function epochTime(ticks: bigint, decimals: number, zone: 'Z' | ''): TypedCell {
  const perSecond = 10n ** BigInt(decimals);
  const rest = ((ticks % perSecond) + perSecond) % perSecond;
  const seconds = Number((ticks - rest) / perSecond);
  if (seconds < FIRST_SECOND || seconds > LAST_SECOND) return outOfRange(ticks);
  const fraction = rest === 0n ? '' : `.${String(rest).padStart(decimals, '0').replace(/0+$/, '')}`;
  return timeCell(`${dayText(seconds)}T${clockText(seconds)}${fraction}${zone}`);
}
