export const DAY = 86_400_000;

/** A day and a time of day on the clocks of a dimension's zone. `time` is empty at midnight. */
export interface WallTime {
  date: string;
  time: string;
}

const clocks = new Map<string, Intl.DateTimeFormat>();

function clockOf(timeZone: string): Intl.DateTimeFormat {
  const clock =
    clocks.get(timeZone) ??
    new Intl.DateTimeFormat('en', {
      timeZone,
      hourCycle: 'h23',
      year: 'numeric',
      ...{ month: '2-digit', day: '2-digit', hour: '2-digit', minute: '2-digit', second: '2-digit' },
    });
  clocks.set(timeZone, clock);
  return clock;
}

/** Reads an ISO date or time. One without an offset is already on the zone's clocks, as the API takes it. */
export function wallTime(text: string, timeZone: string): WallTime {
  const hasOffset = /:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/i.test(text) && !Number.isNaN(Date.parse(text));
  const local = hasOffset ? onClock(new Date(text), timeZone) : text;
  const time = local.slice(11, 19);
  return { date: local.slice(0, 10), time: /[1-9]/.test(time) ? time : '' };
}

function onClock(instant: Date, timeZone: string): string {
  const parts = clockOf(timeZone).formatToParts(instant);
  const two = (type: string) => parts.find((part) => part.type === type)?.value ?? '';
  const date = `${two('year').padStart(4, '0')}-${two('month')}-${two('day')}`;
  return `${date}T${two('hour')}:${two('minute')}:${two('second')}`;
}

export function formatTime(text: string, timeZone: string): string {
  const { date, time } = wallTime(text, timeZone);
  return time ? `${date} ${time}` : date;
}

/** A place on a time axis: the zone's clock, read as if it were UTC. Good for drawing, and no more. */
export function axisTime(text: string, timeZone: string): number {
  const { date, time } = wallTime(text, timeZone);
  return Date.parse(`${date}T${time || '00:00'}Z`);
}

/** The last moment before a day begins. A diff from it takes in the changes of that day's first instant. */
export function eveOf(date: string, grain: 'date' | 'timestamp'): string {
  const eve = new Date(Date.parse(date) - DAY).toISOString().slice(0, 10);
  return grain === 'date' ? eve : `${eve}T23:59:59.999999`;
}
