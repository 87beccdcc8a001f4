// Time zones as tables of one change of the clocks. A time is a number of hours since 2024 began in UTC.

const HOUR = 3_600_000;
const ORIGIN = Date.UTC(2024, 0, 1);

const MICROSECONDS = HOUR * 1000;

/** The start of time. */
export const START = -Infinity;

export function hourOf(text) {
  const beyondMilliseconds = Number(/\.\d{3}(\d+)/.exec(text)?.[1].padEnd(3, '0') ?? 0);
  return ((Date.parse(text) - ORIGIN) * 1000 + beyondMilliseconds) / MICROSECONDS;
}

export const justBefore = (time) => (Math.round(time * MICROSECONDS) - 1) / MICROSECONDS;
export const instant = (hour) => new Date(ORIGIN + hour * HOUR).toISOString().replace('.000', '');

const zone = (name, change, before, after) => ({ name, changesAt: hourOf(change), before, after });

export const UTC = zone('UTC', '2024-01-04T00:00Z', 0, 0);
export const ZONES = [
  zone('America/New_York', '2024-03-10T07:00Z', -5, -4), // skips 02:00
  zone('Europe/Berlin', '2024-10-27T01:00Z', 2, 1), // repeats 02:00
  zone('America/Havana', '2024-03-10T05:00Z', -5, -4), // skips midnight
  zone('America/Havana', '2024-11-03T05:00Z', -4, -5), // repeats midnight
  zone('America/Sao_Paulo', '2018-02-18T02:00Z', -2, -3), // repeats 23:00
  zone('Pacific/Apia', '2011-12-30T10:00Z', -10, 14), // skips a whole day
];

const wallClock = (time, { changesAt, before, after }) => time + (time < changesAt ? before : after);

/** The calendar day of a time, as the hour at which that date begins in UTC. */
export const dayOf = (time, zone) => 24 * Math.floor(wallClock(time, zone) / 24);

/** A time as versions have it: under date grain, its day. */
export const boundAt = (time, { grain, zone }) => (grain === 'date' ? dayOf(time, zone) : time);

/** The first time that has this bound. */
export function startOf(bound, { grain, zone }) {
  if (grain !== 'date') return bound;
  return Math.min(...[bound - zone.before, bound - zone.after].filter((time) => dayOf(time, zone) === bound));
}

/** A time without an offset. A skipped reading counts by the old offset, and a repeated one by the new. */
export function localTime(time, zone) {
  const { changesAt, before, after } = zone;
  const hasNoReading = time < changesAt && time >= changesAt - (before - after);
  if (hasNoReading) return instant(time);
  const hasSkippedReading = time >= changesAt && time < changesAt + (after - before);
  return instant(hasSkippedReading ? time + before : wallClock(time, zone)).replace('Z', '');
}
