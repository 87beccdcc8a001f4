import { Store } from '../store';

const ITEM = 'dimkeeper.apiKey';

/**
 * When a key was last forgotten or remembered. A tab's own key holds only while its copy of this is current. Unlike a
 * message, that also reaches a tab that was asleep or on another site at the time.
 */
const RESET = 'dimkeeper.apiKeyReset';

const lastReset = () => localStorage.getItem(RESET) ?? '';

function savedKey(): string | null {
  if ((sessionStorage.getItem(RESET) ?? '') !== lastReset()) sessionStorage.removeItem(ITEM);
  return sessionStorage.getItem(ITEM) ?? localStorage.getItem(ITEM);
}

export const apiKey = new Store(savedKey());

function followOtherTabs(): void {
  const key = savedKey();
  if (key !== apiKey.get()) apiKey.set(key);
}

addEventListener('storage', followOtherTabs);
addEventListener('pageshow', followOtherTabs);

function resetTabs(): void {
  sessionStorage.removeItem(ITEM);
  localStorage.setItem(RESET, String(Date.now()));
}

/** Forgets the key in every tab. */
export function forgetApiKey(): void {
  localStorage.removeItem(ITEM);
  resetTabs();
  apiKey.set(null);
}

/** Keeps the key until this tab is closed or, with `remember`, for every tab until it is forgotten. */
export function saveApiKey(key: string, remember: boolean): void {
  if (remember) {
    localStorage.setItem(ITEM, key);
    resetTabs();
  } else {
    localStorage.removeItem(ITEM);
    sessionStorage.setItem(ITEM, key);
    sessionStorage.setItem(RESET, lastReset());
  }
  apiKey.set(key);
}

export function authorization(): Record<string, string> {
  const key = apiKey.get();
  return key === null ? {} : { Authorization: `Bearer ${key}` };
}
