import { useLayoutEffect, useState } from 'react';
import { apiKey } from '../api/api-key';
import logo from '../logo.svg';
import { Link } from '../navigation/router';
import { useStore } from '../store';
import { systemTheme, THEME_ITEM } from '../theme';
import { ApiKeyForm } from './api-key-form';
import { Dialog } from './dialog';
import { DialogButton } from './dialog-button';

export function TopBar() {
  return (
    <header className="top-bar">
      <Link className="brand" to="/">
        <img src={logo} alt="" width={26} height={26} />
        <span>Dimkeeper</span>
      </Link>
      <nav aria-label="Main">
        <Link to="/facts">Facts</Link>
        <a href="/graphql">GraphiQL</a>
        <a href="/docs">REST</a>
      </nav>
      <ApiKeyButton />
      <ThemeButton />
    </header>
  );
}

function ApiKeyButton() {
  const hasKey = useStore(apiKey) !== null;
  return (
    <DialogButton label={hasKey ? 'Change key' : 'Enter key'} className="quiet">
      {(close) => (
        <Dialog title="Your key" onClose={close}>
          <p className="muted">
            A <code>read</code> key shows history, a <code>write</code> key also loads, corrects, merges and syncs, and
            an <code>admin</code> key also defines dimensions and reverts batches.
          </p>
          <ApiKeyForm onDone={close} />
        </Dialog>
      )}
    </DialogButton>
  );
}

/** The console follows the system's theme, until this button is used to differ from it. */
function ThemeButton() {
  const system = systemTheme();
  const [chosen, setChosen] = useState(localStorage.getItem(THEME_ITEM) ?? '');
  const other = (chosen || system) === 'dark' ? 'light' : 'dark';

  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen;
    localStorage.setItem(THEME_ITEM, chosen);
  }, [chosen]);

  return (
    <button
      type="button"
      className="quiet icon"
      aria-label={`Switch to the ${other} theme`}
      onClick={() => setChosen(other === system ? '' : other)}
    >
      <svg viewBox="0 0 24 24" aria-hidden>
        <circle cx="12" cy="12" r="8" />
        <path d="M12 4a8 8 0 0 1 0 16z" fill="currentColor" />
      </svg>
    </button>
  );
}
