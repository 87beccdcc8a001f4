import { useState, type SubmitEvent } from 'react';
import { apiKey, forgetApiKey, saveApiKey } from '../api/api-key';
import { useStore } from '../store';
import { Check, Field } from './field';

export function ApiKeyForm({ onDone }: { onDone?: () => void }) {
  const hasKey = useStore(apiKey) !== null;
  const [key, setKey] = useState('');
  const [remember, setRemember] = useState(false);

  function save(event: SubmitEvent) {
    event.preventDefault();
    saveApiKey(key.trim(), remember);
    setKey('');
    onDone?.();
  }

  function forget() {
    forgetApiKey();
    onDone?.();
  }

  return (
    <form className="key-form" onSubmit={save}>
      <Field label="API key">
        <input
          type="password"
          required
          autoComplete="off"
          pattern="\s*[!-~][ -~]*\s*"
          title="A key is made of ASCII letters, digits and punctuation."
          value={key}
          onChange={(event) => setKey(event.target.value)}
        />
      </Field>
      <Check checked={remember} onChange={setRemember}>
        Remember it in this browser
      </Check>
      <div className="actions">
        <button className="primary">Use this key</button>
        {hasKey && (
          <button type="button" onClick={forget}>
            Forget the saved key
          </button>
        )}
      </div>
    </form>
  );
}
