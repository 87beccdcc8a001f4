import { Store } from './store';

const system = matchMedia('(prefers-color-scheme: dark)');

/** Holds the theme that the user chose against the system's, or nothing. */
export const THEME_ITEM = 'dimkeeper.theme';

export const systemTheme = () => (system.matches ? 'dark' : 'light');

function currentTheme(): 'light' | 'dark' {
  const chosen = localStorage.getItem(THEME_ITEM);
  return chosen === 'dark' || chosen === 'light' ? chosen : systemTheme();
}

/** The theme that the console shows. */
export const theme = new Store(currentTheme());

const follow = () => theme.set(currentTheme());
system.addEventListener('change', follow);
addEventListener('storage', follow);
addEventListener('pageshow', follow);
