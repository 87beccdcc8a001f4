import { shownText } from '../format/values';

/** A field may hold megabytes, which no list should lay out. */
const SHOWN_LENGTH = 300;

export function Value({ value, whole }: { value: unknown; whole?: boolean }) {
  if (value === null || value === undefined) return <span className="null">null</span>;
  if (value === '') return <span className="null">empty</span>;
  const text = shownText(value);
  const shown = whole || text.length <= SHOWN_LENGTH ? text : `${text.slice(0, SHOWN_LENGTH)}…`;
  return (
    <bdi className="value" title={!whole && text.length > 20 ? shown : undefined}>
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
