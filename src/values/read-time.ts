import { DAY_SECONDS, dayText, isCalendarDay, pairAt, secondsOf, yearOf } from '../time/calendar.js';
import { nearestInstant, withinCalendar, type Day, type Instant } from '../time/time.js';
import { TimeZone } from '../time/time-zone.js';
import { invalidValue, ValueFault, type Spelling } from './cells.js';
import { spelledTime, type WrittenTime } from './time-spellings.js';
import { CLOCK_CHANGES } from './value-warnings.js';

const CLEAN_DAY = /^\d{4}-\d\d-\d\d$/;
const CLEAN_TIME =
  /^\d{4}-\d\d-\d\d(?:[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,6})?(?:Z|[+-](?:0\d|1[0-5])(?::[0-5]\d)?)?)?$/;
const NO_FRACTION = '000000';

const startsWithDay = (iso: string): boolean => isCalendarDay(yearOf(iso), pairAt(iso, 5), pairAt(iso, 8));

export function dayReader(spelling: Spelling): (text: string) => Day | ValueFault {
  const zone = TimeZone.named(spelling.timeZone);
  return (text) => {
    if (CLEAN_DAY.test(text) && startsWithDay(text)) return text;
    const time = spelledTime(text, spelling);
    if (time instanceof ValueFault) return time;
    const midnight = midnightMeant(time, zone);
    if (midnight === undefined)
      return invalidValue(text, 'has a time of day, which a date would lose. Send the day alone, or use a timestamp.');
    return dayText(withinCalendar(midnight));
  };
}

/** Programs write a day as its midnight, either as it stands or moved to UTC. */
function midnightMeant({ wallClock, fraction, offset }: WrittenTime, zone: TimeZone): number | undefined {
  if (fraction !== NO_FRACTION) return undefined;
  const local = offset === undefined ? wallClock : wallClock - offset + zone.offsetAt(wallClock - offset);
  return [wallClock, local].find((seconds) => seconds % DAY_SECONDS === 0);
}

export function instantReader(spelling: Spelling): (text: string) => Instant | ValueFault {
  const zone = TimeZone.named(spelling.timeZone);

  const inZone = (wallClock: number, own: TimeZone): number => {
    const { latest, clockChange } = own.momentsOf(wallClock);
    if (clockChange) spelling.warn(CLOCK_CHANGES[clockChange]);
    return latest;
  };
  // The first and last days stand for "always" and "never", whichever way their zone would push them.
  const resolve = ({ wallClock, fraction, offset, zone: own = zone }: WrittenTime): Instant =>
    nearestInstant(offset === undefined ? inZone(wallClock, own) : wallClock - offset, fraction);

  return (text) => {
    if (!CLEAN_TIME.test(text) || !startsWithDay(text)) {
      const time = spelledTime(text, spelling);
      return time instanceof ValueFault ? time : resolve(time);
    }
    const zoneAt = zoneStart(text);
    const fraction = zoneAt > 20 ? text.slice(20, zoneAt).padEnd(6, '0') : NO_FRACTION;
    const offset = zoneAt < text.length ? cleanOffset(text, zoneAt) : zone.isUtc ? 0 : undefined;
    if (offset !== 0) return resolve({ wallClock: secondsOf(text), fraction, offset });
    if (text.length === 10) return `${text}T00:00:00.000000Z`;
    return `${text[10] === 'T' ? text.slice(0, 19) : `${text.slice(0, 10)}T${text.slice(11, 19)}`}.${fraction}Z`;
  };
}

function zoneStart(clean: string): number {
  let at = 19;
  if (clean[at] === '.') for (at++; clean.charCodeAt(at) >= 48 && clean.charCodeAt(at) <= 57;) at++;
  return at;
}

function cleanOffset(clean: string, at: number): number {
  if (clean[at] === 'Z') return 0;
  const distance = pairAt(clean, at + 1) * 3600 + (clean.length > at + 3 ? pairAt(clean, at + 4) * 60 : 0);
  return clean[at] === '+' ? distance : -distance;
}
