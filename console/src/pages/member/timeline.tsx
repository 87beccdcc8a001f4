import { Fragment, useRef } from 'react';
import type { Version } from '../../api/types';
import { useDimension } from '../../components/dimension-context';
import { ColumnValue } from '../../components/values';
import { axisTime, formatTime, wallTime } from '../../format/time';
import { sameValue } from '../../format/values';
import { Store, useStore } from '../../store';
import { labelled, SCALES, segmentsOf, type Scale, type Segment } from './segments';
import type { Chapter } from './story';
import { useZoom, ZoomButtons } from './zoom';

interface TimelineProps {
  chapters: Chapter[];
  chosen: Version | undefined;
  onChoose: (time: string) => void;
}

/** Up to so many versions need no zoom. */
const FEW = 8;

const NARROW = matchMedia('(max-width: 50rem)');
const isNarrow = new Store(NARROW.matches);
NARROW.addEventListener('change', ({ matches }) => isNarrow.set(matches));

const extent = (first: Segment, last = first) => ({
  left: `${first.left}%`,
  right: `${100 - last.left - last.width}%`,
});

/** A lane of bars for the versions, and one for each attribute that changes. */
export function Timeline({ chapters, chosen, onChoose }: TimelineProps) {
  const { history, attributes } = useDimension();
  const zoom = useZoom(chapters.length);
  const scale = useStore(isNarrow) ? SCALES.narrow : SCALES.wide;
  const lanes = useRef<HTMLDivElement>(null);
  const segments = segmentsOf(chapters.slice(zoom.first - 1, zoom.first - 1 + zoom.count), history.startOfTime, scale);
  const changing = attributes.filter(({ name }) =>
    chapters.some(({ before, version }) => before && !sameValue(before.attributes[name], version.attributes[name])),
  );
  const placeOf = (wanted: Version | undefined) => chapters.findIndex(({ version }) => version === wanted) + 1;

  function press({ versions, validFrom }: Segment) {
    if (versions.length < 2) return onChoose(validFrom);
    zoom.show(placeOf(versions[0]), versions.length);
    // The bar that had the focus is about to go.
    lanes.current?.focus();
  }

  return (
    <figure className="panel timeline rows" aria-label="Timeline">
      {(chapters.length > FEW || zoom.count < zoom.total) && <ZoomButtons zoom={zoom} chosen={placeOf(chosen)} />}
      <div className="lanes" ref={lanes} tabIndex={-1}>
        <span className="lane-name">Version</span>
        <div className="lane">
          {segments.map((segment) => (
            <Bar key={segment.validFrom} segment={segment} chosen={chosen} onPress={() => press(segment)} />
          ))}
        </div>
        {changing.map(({ name }) => (
          <Fragment key={name}>
            <span className="lane-name" title={name}>
              {name}
            </span>
            <ValueLane name={name} segments={segments} />
          </Fragment>
        ))}
        <span />
        <Ticks segments={segments} scale={scale} />
      </div>
    </figure>
  );
}

function Bar({ segment, chosen, onPress }: { segment: Segment; chosen: Version | undefined; onPress: () => void }) {
  const { timeZone } = useDimension().history;
  const { versions, absence, validFrom, validTo } = segment;
  const [first, last] = [versions[0], versions.at(-1)];
  const isGroup = versions.length > 1;
  const text = absence?.cause ?? (isGroup ? `${first?.version}–${last?.version}` : first?.version);
  const what = absence ? text : isGroup ? `Zoom in on versions ${text}` : `Version ${text}`;
  const label = `${what}, from ${formatTime(validFrom, timeZone)} to ${validTo ? formatTime(validTo, timeZone) : 'now'}`;
  return (
    <button
      type="button"
      className="bar"
      style={extent(segment)}
      data-mark={absence ? 'absent' : isGroup ? 'group' : first?.deleted ? 'deleted' : first?.inferred && 'inferred'}
      data-open={validTo === null}
      aria-pressed={chosen !== undefined && versions.includes(chosen)}
      aria-label={label}
      title={label}
      onClick={onPress}
    >
      {text}
    </button>
  );
}

const SEVERAL = 'Several values';

function ValueLane({ name, segments }: { name: string; segments: Segment[] }) {
  // Segments in a row that hold one value are one bar.
  const runs: { first: Segment; last: Segment; value: string }[] = [];
  segments.forEach((segment, i) => {
    const held = new Set(segment.versions.map(({ attributes }) => JSON.stringify(attributes[name])));
    const value = held.size > 1 ? SEVERAL : [...held][0];
    const run = runs.at(-1);
    if (run && run.last === segments[i - 1] && run.value === value) run.last = segment;
    else if (value) runs.push({ first: segment, last: segment, value });
  });
  return (
    <div className="lane">
      {runs.map(({ first, last, value }, i) => (
        <span
          key={i}
          className="bar held"
          data-odd={i % 2 === 1}
          data-open={last.validTo === null}
          style={extent(first, last)}
        >
          {value === SEVERAL ? (
            <i>{SEVERAL}</i>
          ) : (
            <ColumnValue column={name} value={first.versions[0]?.attributes[name]} />
          )}
        </span>
      ))}
    </div>
  );
}

function Ticks({ segments, scale }: { segments: Segment[]; scale: Scale }) {
  const { timeZone, startOfTime } = useDimension().history;
  const dated = segments.filter(({ validFrom }) => axisTime(validFrom) > axisTime(startOfTime));
  const dayOf = ({ validFrom }: Segment) => wallTime(validFrom, timeZone).date;
  const byDay = labelled(dated, scale.dayWidth);
  const daysDiffer = new Set(byDay.map(dayOf)).size === byDay.length;
  return (
    <div className="ticks" aria-hidden>
      {(daysDiffer ? byDay : labelled(dated, scale.timeWidth)).map((segment) => (
        <span key={segment.validFrom} style={{ left: `${segment.left}%` }}>
          {daysDiffer ? dayOf(segment) : formatTime(segment.validFrom, timeZone)}
        </span>
      ))}
    </div>
  );
}
