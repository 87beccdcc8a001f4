import { use, useId, useState } from 'react';
import type { Dimension } from '../api/types';
import { formatTime, toTheSecond, wallTime, type WallTime } from '../format/time';
import { DimensionContext } from './dimension-context';

interface MomentFieldProps {
  id?: string;
  label: string;
  /** A date or a time as the API takes it, or empty for the present. */
  value: string;
  onChange: (value: string) => void;
  required?: boolean;
  /** For a dimension that is not registered yet. */
  clock?: Partial<Pick<Dimension['history'], 'grain' | 'timeZone' | 'startOfTime'>>;
}

/** A date and, where the dimension keeps them, a time of day in its zone. */
export function MomentField({ id: given, label, value, onChange, required, clock }: MomentFieldProps) {
  const { grain = 'timestamp', timeZone = 'UTC', startOfTime } = clock ?? use(DimensionContext)?.history ?? {};
  const made = useId();
  const id = given ?? made;
  // Its time of day on the zone's clocks means nothing, and would stay when another date is picked.
  const isStart = startOfTime !== undefined && formatTime(value, timeZone) === formatTime(startOfTime, timeZone);
  const shown = { of: value, ...wallTime(isStart ? '' : value, timeZone) };
  const [draft, setDraft] = useState(shown);
  if (draft.of !== value) setDraft(shown);

  function edit(change: Partial<WallTime>) {
    const { date, time } = { ...draft, ...change };
    // A year is typed a digit at a time, and 0002 is on the way to 2024.
    const unfinished = date === '' ? required : date < '1000';
    const typed = date && time ? inSameHour(`${date}T${time.padEnd(8, ':00')}`, value, timeZone) : date;
    const next = unfinished ? value : typed;
    setDraft({ ...draft, of: next, date, time });
    if (next !== value) onChange(next);
  }

  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="moment">
        <input
          id={id}
          type="date"
          max="9999-12-31"
          required={required && !isStart}
          value={draft.date}
          onChange={(event) => edit({ date: event.target.value })}
        />
        {grain === 'timestamp' && value && !isStart && (
          <input
            type="time"
            step={1}
            aria-label={`${label}: time of day in ${timeZone}`}
            value={draft.time}
            onChange={(event) => edit({ time: event.target.value })}
          />
        )}
        {!required && (
          <button type="button" aria-pressed={!value} onClick={() => edit({ date: '', time: '' })}>
            Now
          </button>
        )}
      </div>
      {isStart && <small>The start of time</small>}
      {draft.time && value && <small>{formatTime(value, timeZone)}</small>}
    </div>
  );
}

/** A time without an offset is the first of two in an hour that the clocks repeat. An edit of the second stays there. */
function inSameHour(local: string, before: string, timeZone: string): string {
  const { date, time, offset } = wallTime(before, timeZone);
  const hour = `${date}T${time.slice(0, 2)}`;
  if (offset === timeZone || !time || !local.startsWith(hour)) return local;
  return new Date(Date.parse(toTheSecond(before)) + Date.parse(`${local}Z`) - Date.parse(`${date}T${time}Z`))
    .toISOString()
    .replace('.000', '');
}
