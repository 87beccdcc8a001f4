import { useLayoutEffect, type ReactNode } from 'react';
import { apiKey } from '../api/api-key';
import { useResource } from '../api/use-resource';
import { ApiKeyForm } from '../components/api-key-form';
import { useStore } from '../store';
import base from '../styles/base.css?inline';
import controls from '../styles/controls.css?inline';
import { theme } from '../theme';

/** Asks for a key in place of its children, where the service wants one that it does not get. */
export function KeyGate({ children }: { children: ReactNode }) {
  const { data, problem, loading } = useResource('/v1/caller');
  if (problem?.code === 'unauthorized') return <KeyPrompt />;
  return loading && data === undefined ? null : children;
}

function KeyPrompt() {
  const refused = useStore(apiKey) !== null;
  const shown = useStore(theme);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = shown;
  }, [shown]);

  return (
    <main className="key-prompt">
      {/* The console's styles would also restyle the editor, so they come and go with the form. */}
      <style>{base + controls}</style>
      <a href="/">Dimkeeper</a>
      <h1>GraphiQL needs a key</h1>
      {refused && <p role="alert">The service does not know the saved key.</p>}
      <ApiKeyForm />
    </main>
  );
}
