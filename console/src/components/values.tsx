import { Fragment, type ComponentProps } from 'react';
import type { Attributes, Version } from '../api/types';
import { formatTime } from '../format/time';
import { keyParts, onClocks, type Difference } from '../format/values';
import { dimensionPath } from '../navigation/paths';
import { Link, useParameter } from '../navigation/router';
import { useDimension } from './dimension-context';
import { NamedValues, Value } from './value';

/** A time on the clocks of the dimension's zone. Null is an open end. */
export function Time({ value }: { value: string | null }) {
  const { timeZone, startOfTime } = useDimension().history;
  if (value === null) return <span className="muted">open</span>;
  const shown = formatTime(value, timeZone);
  return (
    <time dateTime={value} title={value}>
      {shown === formatTime(startOfTime, timeZone) ? <span className="muted">start of time</span> : shown}
    </time>
  );
}

export function Span({ from, to }: { from: string; to: string | null }) {
  return (
    <>
      From <Time value={from} />
      {to !== null && (
        <>
          {' '}
          to <Time value={to} />
        </>
      )}
    </>
  );
}

/** Says what a date without a time stands for. */
export function ZoneNote() {
  return <>Times are in {useDimension().history.timeZone}.</>;
}

export function ColumnValue({ column, value, beside, whole }: { column: string } & ComponentProps<typeof Value>) {
  const dimension = useDimension();
  return (
    <Value value={onClocks(dimension, column, value)} beside={onClocks(dimension, column, beside)} whole={whole} />
  );
}

export function MemberKey({ of }: { of: Version['key'] }) {
  return useDimension().businessKey.map(({ name }, place) => (
    <Fragment key={name}>
      {place > 0 && ' · '}
      <ColumnValue column={name} value={of[name]} whole />
    </Fragment>
  ));
}

export function MemberLink({ of, at }: { of: Version['key']; at?: string }) {
  const dimension = useDimension();
  const knownAfter = useParameter('knownAfter');
  const key = keyParts(dimension, of);
  const erased = dimension.businessKey.some(({ name, nullable }) => of[name] === null && !nullable);
  if (erased) return <span className="null">erased key</span>;
  return (
    <Link className="member" to={dimensionPath(dimension.name, 'member', { key, at, knownAfter })}>
      <MemberKey of={of} />
    </Link>
  );
}

export function Values({ of, hidden = [] }: { of: Attributes; hidden?: string[] }) {
  const dimension = useDimension();
  const shown = dimension.attributes.filter(({ name }) => !hidden.includes(name));
  return <NamedValues values={shown.map(({ name }) => [name, onClocks(dimension, name, of[name])])} />;
}

export function Differences({ differences }: { differences: Difference[] }) {
  return (
    <dl className="differences">
      {differences.map(({ column, before, after }) => (
        <div key={column}>
          <dt>{column}</dt>
          <dd>
            <del>
              <ColumnValue column={column} value={before} beside={after} />
            </del>
            <span role="img" aria-label="became">
              {' → '}
            </span>
            <ins>
              <ColumnValue column={column} value={after} beside={before} />
            </ins>
          </dd>
        </div>
      ))}
    </dl>
  );
}
