import { DAY_SECONDS } from './calendar.js';

/** The offsets of one day in UTC. They differ where the clocks change in it. */
interface DayOffsets {
  before: number;
  changesAt: number;
  after: number;
}

/** The times that a wall clock's reading can mean, in seconds since 1970. */
export interface Moments {
  earliest: number;
  /** The one that PostgreSQL takes. */
  latest: number;
  clockChange: 'repeated' | 'skipped' | null;
}

const CACHED_DAYS = 100_000;
const OFFSET = /GMT([+−-])(\d\d):(\d\d)(?::(\d\d))?/;

/** A zone's offsets from UTC, in seconds. Asking `Intl` is slow, so it is asked once about each day. */
export class TimeZone {
  private static readonly known = new Map<string, TimeZone>();
  private readonly days = new Map<number, DayOffsets>();
  private readonly format: Intl.DateTimeFormat;
  readonly isUtc: boolean;

  /** Throws a `RangeError` where there is no such zone. */
  static named(name: string): TimeZone {
    let zone = TimeZone.known.get(name);
    if (!zone) TimeZone.known.set(name, (zone = new TimeZone(name)));
    return zone;
  }

  static find(name: string): TimeZone | undefined {
    try {
      return TimeZone.named(name);
    } catch {
      return undefined;
    }
  }

  private constructor(readonly name: string) {
    this.format = new Intl.DateTimeFormat('en-US', { timeZone: name, year: 'numeric', timeZoneName: 'longOffset' });
    this.isUtc = this.format.resolvedOptions().timeZone === 'UTC';
  }

  offsetAt(seconds: number): number {
    if (this.isUtc) return 0;
    const day = Math.floor(seconds / DAY_SECONDS);
    let offsets = this.days.get(day);
    if (!offsets) {
      if (this.days.size >= CACHED_DAYS) this.days.clear();
      this.days.set(day, (offsets = this.offsetsOn(day)));
    }
    return seconds < offsets.changesAt ? offsets.before : offsets.after;
  }

  momentsOf(wallClock: number): Moments {
    const before = this.offsetAt(wallClock - DAY_SECONDS);
    const after = this.offsetAt(wallClock + DAY_SECONDS);
    const [byOld, byNew] = [wallClock - before, wallClock - after];
    if (before === after) return { earliest: byOld, latest: byOld, clockChange: null };
    const oldHolds = this.offsetAt(byOld) === before;
    const newHolds = this.offsetAt(byNew) === after;
    return {
      earliest: newHolds && !oldHolds ? byNew : byOld,
      latest: newHolds ? byNew : byOld,
      clockChange: oldHolds !== newHolds ? null : oldHolds ? 'repeated' : 'skipped',
    };
  }

  private offsetsOn(day: number): DayOffsets {
    let unchangedAt = day * DAY_SECONDS;
    let changesAt = unchangedAt + DAY_SECONDS;
    const before = this.ask(unchangedAt);
    const after = this.ask(changesAt);
    while (before !== after && changesAt - unchangedAt > 1) {
      const middle = Math.floor((unchangedAt + changesAt) / 2);
      if (this.ask(middle) === before) unchangedAt = middle;
      else changesAt = middle;
    }
    return { before, changesAt, after };
  }

  private ask(seconds: number): number {
    const [, sign, hours = 0, minutes = 0, rest = 0] = OFFSET.exec(this.format.format(seconds * 1000)) ?? [];
    const size = Number(hours) * 3600 + Number(minutes) * 60 + Number(rest);
    return sign === '+' ? size : 0 - size;
  }
}
