import { Store } from '../store';

const system = matchMedia('(prefers-color-scheme: dark)');

function currentTheme(): 'light' | 'dark' {
  const chosen = localStorage.getItem('dimkeeper.theme');
  return chosen === 'dark' || (chosen !== 'light' && system.matches) ? 'dark' : 'light';
}

/** The theme that the console shows. */
export const theme = new Store(currentTheme());

const follow = () => theme.set(currentTheme());
system.addEventListener('change', follow);
addEventListener('storage', follow);
addEventListener('pageshow', follow);
