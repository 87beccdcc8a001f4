import { sharedLength, shownText } from '../format/values';

/** A field may hold megabytes, which no list should lay out. */
const SHOWN_LENGTH = 300;
/** How much is shown of what comes before a difference. */
const LEAD = 40;

interface ValueProps {
  value: unknown;
  whole?: boolean;
  /** A value to tell it from. A long one is then cut around where they first differ. */
  beside?: unknown;
}

function excerpt(text: string, other: string): string {
  if (Math.max(text.length, other.length) <= SHOWN_LENGTH) return text;
  const start = Math.max(0, sharedLength(text, other) - LEAD);
  const end = start + SHOWN_LENGTH;
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}

export function Value({ value, whole, beside = '' }: ValueProps) {
  if (value === null || value === undefined) return <span className="null">null</span>;
  if (value === '') return <span className="null">empty</span>;
  const text = shownText(value);
  const shown = whole ? text : excerpt(text, shownText(beside));
  return (
    <bdi className={whole ? 'value whole' : 'value'} title={!whole && text.length > 20 ? shown : undefined}>
      {shown}
    </bdi>
  );
}

const FIRST_VALUES = 8;

/** Those of a wide row open on request. */
export function NamedValues({ values }: { values: [name: string, value: unknown][] }) {
  const list = (some: typeof values) => (
    <dl className="values">
      {some.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <Value value={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
  return (
    <>
      {list(values.slice(0, FIRST_VALUES))}
      {values.length > FIRST_VALUES && (
        <details>
          <summary>{values.length - FIRST_VALUES} more</summary>
          {list(values.slice(FIRST_VALUES))}
        </details>
      )}
    </>
  );
}
