import { useState, type KeyboardEvent } from 'react';
import type { Period, Trend } from '../api/types';
import { formatCompact, formatCount } from '../format/numbers';
import { periodName, stepOn, stepsBetween } from '../format/periods';
import { Link } from '../navigation/router';

const KINDS = ['added', 'changed', 'deleted'] as const;
/** A young dimension's few bars stand at the right of an axis of this many periods. */
const FEWEST_SLOTS = 12;

const totalOf = (period: Period) => period.added + period.changed + period.deleted;

/** Where each period stands, and the top of the scale. A first load would flatten all the rest, so it is cut off. */
function measure({ periods, step }: Trend) {
  const last = periods.at(-1)?.from ?? new Date().toISOString().slice(0, 10);
  const slots = Math.max(FEWEST_SLOTS, stepsBetween(periods[0]?.from ?? last, last, step) + 1);
  const first = stepOn(last, step, 1 - slots);
  const [highest = 0, second = 0] = periods.map(totalOf).sort((a, b) => b - a);
  const top = roundUp(second > 0 && highest > 4 * second ? second * 1.25 : highest);
  const place = (period: Period) => ({
    left: `${(100 * stepsBetween(first, period.from, step)) / slots}%`,
    width: `${100 / slots}%`,
  });
  return { first, last, slots, top, place };
}

function roundUp(count: number): number {
  const unit = Math.max(2, 10 ** Math.floor(Math.log10(count || 1)) / 5);
  return Math.max(2, Math.ceil(count / unit) * unit);
}

function Stack({ period, top }: { period: Period; top: number }) {
  const total = totalOf(period);
  return (
    <span className="stack" data-cut={total > top} style={{ height: `${100 * Math.min(1, total / top)}%` }}>
      {KINDS.map((kind) => period[kind] > 0 && <i key={kind} className={kind} style={{ flexGrow: period[kind] }} />)}
    </span>
  );
}

export function SmallChart({ trend }: { trend: Trend }) {
  const { first, last, top, place } = measure(trend);
  const [from, to] = [first, last].map((day) => periodName(day, trend.step));
  return (
    <figure className="chart small" role="img" aria-label={`Changes by ${trend.step}, from ${from} to ${to}`}>
      <div className="plot">
        {trend.periods.map((period) => (
          <span key={period.from} className="slot" style={place(period)}>
            <Stack period={period} top={top} />
          </span>
        ))}
      </div>
      <div className="axis">
        <span>{from}</span>
        <span>{to}</span>
      </div>
    </figure>
  );
}

/** Each bar is a link. The chart is one stop for the Tab key, and the arrow keys move along it. */
export function ChangesChart({
  trend,
  title,
  linkOf,
}: {
  trend: Trend;
  title: string;
  linkOf: (period: Period) => string;
}) {
  const { periods, step } = trend;
  const { first, last, slots, top, place } = measure(trend);
  const [active, setActive] = useState<Period>();
  const countOf = (kind: (typeof KINDS)[number]) =>
    (active ? [active] : periods).reduce((sum, period) => sum + period[kind], 0);

  return (
    <figure className="chart" aria-label={`${title} by ${step}`}>
      <figcaption>
        <strong>{active ? periodName(active.from, step) : `${title} by ${step}`}</strong>
        {KINDS.map((kind) => (
          <span key={kind} className="legend">
            <i className={kind} />
            {formatCount(countOf(kind))} {kind}
          </span>
        ))}
      </figcaption>
      <div className="plot" data-top={formatCompact(top)} onKeyDown={moveFocus}>
        {periods.map((period, index) => (
          <Link
            key={period.from}
            className="slot"
            to={linkOf(period)}
            style={place(period)}
            tabIndex={index === periods.length - 1 ? 0 : -1}
            aria-label={`${periodName(period.from, step)}: ${KINDS.map((kind) => `${period[kind]} ${kind}`).join(', ')}`}
            onFocus={() => setActive(period)}
            onMouseEnter={() => setActive(period)}
            onBlur={() => setActive(undefined)}
            onMouseLeave={() => setActive(undefined)}
          >
            <Stack period={period} top={top} />
          </Link>
        ))}
      </div>
      <div className="axis" aria-hidden>
        {[first, stepOn(first, step, Math.floor(slots / 2)), last].map((day) => (
          <span key={day}>{periodName(day, step)}</span>
        ))}
      </div>
    </figure>
  );
}

function moveFocus({ key, target }: KeyboardEvent) {
  const { previousElementSibling, nextElementSibling } = target as Element;
  const next = key === 'ArrowLeft' ? previousElementSibling : key === 'ArrowRight' && nextElementSibling;
  if (next instanceof HTMLElement) next.focus();
}
