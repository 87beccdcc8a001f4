import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { Field } from '../../components/field';

const TYPING_PAUSE = 250;

/** Searches once the typing pauses. The `/` key brings the focus here. */
export function SearchField({ value, onChange }: { value: string; onChange: (value: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState({ of: value, text: value });
  if (draft.of !== value) setDraft({ of: value, text: value });

  const search = useEffectEvent(onChange);
  useEffect(() => {
    if (draft.text === draft.of) return;
    const timer = setTimeout(() => search(draft.text), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [draft]);

  useEffect(() => {
    function focusOnSlash(event: KeyboardEvent) {
      if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      input.current?.focus();
    }
    addEventListener('keydown', focusOnSlash);
    return () => removeEventListener('keydown', focusOnSlash);
  }, []);

  return (
    <search>
      <Field label="Search">
        <input
          ref={input}
          type="search"
          placeholder="A key, or any text"
          aria-keyshortcuts="/"
          value={draft.text}
          onChange={(event) => setDraft({ of: value, text: event.target.value })}
        />
      </Field>
    </search>
  );
}
