import { Store } from '../store';

const ITEM = 'dimkeeper.apiKey';

export const apiKey = new Store(sessionStorage.getItem(ITEM) ?? localStorage.getItem(ITEM));

export function forgetApiKey(): void {
  sessionStorage.removeItem(ITEM);
  localStorage.removeItem(ITEM);
  apiKey.set(null);
}

/** Keeps the key until the tab is closed or, with `remember`, until it is forgotten. */
export function saveApiKey(key: string, remember: boolean): void {
  (remember ? sessionStorage : localStorage).removeItem(ITEM);
  (remember ? localStorage : sessionStorage).setItem(ITEM, key);
  apiKey.set(key);
}

export function authorization(): Record<string, string> {
  const key = apiKey.get();
  return key === null ? {} : { Authorization: `Bearer ${key}` };
}
