import { plural } from './numbers';

export const DAY = 86_400_000;

/** A day and a time of day on the clocks of a dimension's zone. */
export interface WallTime {
  date: string;
  /** To the second. It is empty at midnight. */
  time: string;
  /** Such as `.25`, or empty. */
  fraction: string;
  /** Such as `UTC+2`. It tells apart the two of a time that a change of the clocks repeats. */
  offset: string;
}

const clocks = new Map<string, Intl.DateTimeFormat>();

function clockOf(timeZone: string): Intl.DateTimeFormat {
  const clock =
    clocks.get(timeZone) ??
    new Intl.DateTimeFormat('en', {
      timeZone,
      timeZoneName: 'shortOffset',
      hourCycle: 'h23',
      year: 'numeric',
      ...{ month: '2-digit', day: '2-digit', hour: '2-digit', minute: '2-digit', second: '2-digit' },
    });
  clocks.set(timeZone, clock);
  return clock;
}

const fractionOf = (text: string) => /:\d\d(\.\d*[1-9])/.exec(text)?.[1] ?? '';
const hasOffset = (text: string) => /:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/i.test(text) && !Number.isNaN(Date.parse(text));

/** Reads an ISO date or time. One without an offset is already on the zone's clocks, as the API takes it. */
export function wallTime(text: string, timeZone: string): WallTime {
  const { local, offset } = hasOffset(text) ? onClock(new Date(text), timeZone) : { local: text, offset: timeZone };
  const [time, fraction] = [local.slice(11, 19), fractionOf(text)];
  return { date: local.slice(0, 10), time: /[1-9]/.test(time + fraction) ? time : '', fraction, offset };
}

function onClock(instant: Date, timeZone: string) {
  const parts = clockOf(timeZone).formatToParts(instant);
  const part = (type: string) => parts.find((each) => each.type === type)?.value ?? '';
  const date = `${part('year').padStart(4, '0')}-${part('month')}-${part('day')}`;
  return {
    local: `${date}T${part('hour')}:${part('minute')}:${part('second')}`,
    offset: part('timeZoneName').replace(/^GMT(\+0$)?/, 'UTC'),
  };
}

export function formatTime(text: string, timeZone: string): string {
  const { date, time, fraction, offset } = wallTime(text, timeZone);
  return time ? `${date} ${time}${fraction} ${offset}` : date;
}

/** Whether one date or time, as the API takes them, is later than another. */
export function isLater(a: string, b: string, timeZone: string): boolean {
  // The clocks repeat an hour each year, which only offsets put in order.
  if (hasOffset(a) && hasOffset(b)) return axisTime(a) > axisTime(b);
  const reading = (text: string) => {
    const { date, time, fraction } = wallTime(text, timeZone);
    return date + time + fraction;
  };
  return reading(a) > reading(b);
}

/** A version's bound in milliseconds since 1970, with the microseconds that a `Date` would drop. */
export function axisTime(bound: string): number {
  return Date.parse(toTheSecond(bound)) + 1000 * Number(fractionOf(bound));
}

/** The last moment before a day begins. A diff from it takes in the changes of that day's first instant. */
export function eveOf(date: string, grain: 'date' | 'timestamp'): string {
  const eve = new Date(Date.parse(date) - DAY).toISOString().slice(0, 10);
  return grain === 'date' ? eve : `${eve}T23:59:59.999999`;
}

/** For when something was done, as opposed to when it holds. */
export const toTheSecond = (time: string): string => time.replace(/\.\d+/, '');

export const today = (timeZone: string): string => wallTime(new Date().toISOString(), timeZone).date;

const UNITS = ['year', 'month', 'week', 'day', 'hour', 'minute', 'second'];
const DURATION = /^P(\d+Y)?(\d+M)?([\d.]+W)?([\d.]+D)?T?([\d.]+H)?([\d.]+M)?([\d.]+S)?$/;

/** An ISO 8601 duration in words. */
export function formatDuration(text: string): string {
  const parts = DURATION.exec(text.replace(',', '.'))?.slice(1);
  return parts?.flatMap((part, i) => (part ? plural(parseFloat(part), UNITS[i]!) : [])).join(' ') ?? text;
}
