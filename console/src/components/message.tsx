import { useEffect, useState } from 'react';
import { controlId, CONTROLS, isOfDefinition, type ControlName } from '../messages/controls';
import { plainWords } from '../messages/plain-words';

/** One of the service's messages, with the console's controls in place of the API's parameters. */
export function Message({ text }: { text: string }) {
  return plainWords(text).map((part, place) => {
    if (typeof part === 'string') return part;
    return 'code' in part ? <code key={place}>{part.code}</code> : <Mention key={place} control={part.control} />;
  });
}

function Mention({ control }: { control: ControlName }) {
  const [target, setTarget] = useState<HTMLElement | null>(null);
  useEffect(() => setTarget(document.getElementById(controlId(control))));
  const name = `“${CONTROLS[control].label}”`;
  if (!target) return isOfDefinition(control) ? <span title="In the definition">{name}</span> : name;

  function focus() {
    target?.closest('details')?.toggleAttribute('open', true);
    target?.focus();
  }
  return (
    <button type="button" className="mention" onClick={focus}>
      {name}
    </button>
  );
}
