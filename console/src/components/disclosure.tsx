import { useState, type ReactNode } from 'react';

/** Opens by itself when it becomes needed. Only the user closes it, so it never shuts on a field that is in use. */
export function Disclosure({
  title,
  needed = false,
  children,
}: {
  title: string;
  needed?: boolean;
  children: ReactNode;
}) {
  const [state, setState] = useState({ needed, open: needed });
  if (state.needed !== needed) setState({ needed, open: needed || state.open });
  return (
    <details open={state.open} onToggle={({ currentTarget: { open } }) => setState({ needed, open })}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}
