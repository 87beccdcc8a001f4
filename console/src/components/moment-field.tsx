import { use, useId, useState } from 'react';
import type { Dimension } from '../api/types';
import { formatTime, wallTime, type WallTime } from '../format/time';
import { DimensionContext } from './dimension-context';

interface MomentFieldProps {
  id?: string;
  label: string;
  /** A date or a time as the API takes it, or empty for the present. */
  value: string;
  onChange: (value: string) => void;
  required?: boolean;
  /** For a dimension that is not registered yet. */
  clock?: Partial<Pick<Dimension['history'], 'grain' | 'timeZone'>>;
}

/** A date and, where the dimension keeps them, a time of day in its zone. */
export function MomentField({ id: given, label, value, onChange, required, clock }: MomentFieldProps) {
  const { grain = 'timestamp', timeZone = 'UTC' } = clock ?? use(DimensionContext)?.history ?? {};
  const made = useId();
  const id = given ?? made;
  const [draft, setDraft] = useState({ of: value, ...wallTime(value, timeZone) });
  if (draft.of !== value) setDraft({ of: value, ...wallTime(value, timeZone) });

  function edit(change: Partial<WallTime>) {
    const { date, time } = { ...draft, ...change };
    // A year is typed a digit at a time, and 0002 is on the way to 2024.
    const unfinished = date === '' ? required : date < '1000';
    const next = unfinished ? value : date && time ? `${date}T${time.padEnd(8, ':00')}` : date;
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
          value={draft.date}
          onChange={(event) => edit({ date: event.target.value })}
        />
        {grain === 'timestamp' && value && (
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
      {draft.time && value && <small>{formatTime(value, timeZone)}</small>}
    </div>
  );
}
