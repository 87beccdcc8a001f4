import type { Version } from '../../api/types';
import { axisTime, DAY } from '../../format/time';

/** The share of the axis that stands for "since ever" on the left, and for "until now" on the right. */
const MARGIN = 0.16;

/** Places times between 0 and 100. The axis spans a member's changes, and leaves room for its open ends. */
export function axisOf(versions: Version[], startOfTime: string) {
  const at = axisTime;
  const bounds = versions.flatMap(({ validFrom, validTo }) => [validFrom, validTo ?? []].flat());
  const changes = [...new Set(bounds)].filter((time) => at(time) > at(startOfTime));
  const [first = Date.now(), last = first] = changes.length > 0 ? [at(changes[0]!), at(changes.at(-1)!)] : [];
  const span = Math.max(last - first, changes.length > 1 ? 1000 : DAY);
  const start = changes.length > 1 ? first : first - span / 2;
  const place = (time: string | null) => {
    if (time === null) return 100;
    return 100 * Math.min(1, Math.max(0, MARGIN + ((1 - 2 * MARGIN) * (at(time) - start)) / span));
  };
  // Labels need room, so a change that follows another closely gets none.
  const ticks: string[] = [];
  for (const time of changes) if (ticks.length === 0 || place(time) - place(ticks.at(-1)!) >= 15) ticks.push(time);
  return { place, ticks, left: (time: string) => (at(time) > at(startOfTime) ? place(time) : 0) };
}
