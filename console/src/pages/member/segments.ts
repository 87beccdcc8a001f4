import type { Version } from '../../api/types';
import { axisTime } from '../../format/time';
import type { Absence, Chapter } from './story';

/** What fits the axis. Widths are in percent, and `leastWidth` keeps a version of a second wide enough to press. */
export const SCALES = {
  wide: { mostSegments: 20, groups: 12, leastWidth: 4.5, dayWidth: 13, timeWidth: 34 },
  narrow: { mostSegments: 10, groups: 4, leastWidth: 9, dayWidth: 27, timeWidth: 75 },
};
export type Scale = typeof SCALES.wide;

/** How long "since ever" and "until now" are drawn, beside all the time between. */
const OPEN_SHARE = 0.25;

/** A piece of the axis: a version, several that are too many to draw, or an absence. */
export interface Segment {
  versions: Version[];
  absence?: Absence;
  validFrom: string;
  validTo: string | null;
  /** In percent. */
  left: number;
  width: number;
}

type Piece = Omit<Segment, 'left' | 'width'>;

export function segmentsOf(
  chapters: Chapter[],
  startOfTime: string,
  { mostSegments, groups, leastWidth }: Scale,
): Segment[] {
  const single = chapters.flatMap(({ version, absence }): Piece[] => [
    { versions: [version], validFrom: version.validFrom, validTo: version.validTo },
    ...(absence ? [{ versions: [], absence, validFrom: absence.validFrom, validTo: absence.validTo }] : []),
  ]);
  const pieces = single.length <= mostSegments ? single : grouped(chapters, groups);
  const lengths = pieces.map(({ validFrom, validTo }) =>
    validTo === null || axisTime(validFrom) <= axisTime(startOfTime) ? null : axisTime(validTo) - axisTime(validFrom),
  );
  const sum = (numbers: (number | null)[]) => numbers.reduce<number>((total, each) => total + (each ?? 0), 0);
  const weights = lengths.map((length) => length ?? (OPEN_SHARE * sum(lengths) || 1));
  const widths = weights.map((weight) => leastWidth + ((100 - leastWidth * pieces.length) * weight) / sum(weights));
  return pieces.map((piece, i) => ({ ...piece, left: sum(widths.slice(0, i)), width: widths[i]! }));
}

function grouped(chapters: Chapter[], groups: number): Piece[] {
  const size = Math.max(2, Math.ceil(chapters.length / groups));
  return Array.from({ length: Math.ceil(chapters.length / size) }, (_, i) => {
    const versions = chapters.slice(i * size, (i + 1) * size).map(({ version }) => version);
    return { versions, validFrom: versions[0]!.validFrom, validTo: versions.at(-1)!.validTo };
  });
}

/** The segments whose starts get a label: as many as have `room`, in percent. */
export function labelled(segments: Segment[], room: number): Segment[] {
  const found: Segment[] = [];
  for (const segment of segments) {
    if (segment.left <= 100 - room && segment.left - (found.at(-1)?.left ?? -room) >= room) found.push(segment);
  }
  return found;
}
