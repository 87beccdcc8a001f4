// GraphiQL saves the headers pane with its history and collections, where forgetting the key would not reach one.
import { localStorageAdapter } from '@graphiql/plugin-collections';

/** The items that hold operations, as JSON. */
const WITH_HEADERS = ['queries', 'favorites', 'tabState', 'collections'].map((name) => `graphiql:${name}`);

const withoutKeys = (name: string, value: unknown) =>
  name === 'headers' && /authorization/i.test(String(value)) ? '' : value;

function setItem(name: string, text: string): void {
  localStorage.setItem(name, WITH_HEADERS.includes(name) ? JSON.stringify(JSON.parse(text), withoutKeys) : text);
}

const ownItems = () => Object.keys(localStorage).filter((name) => name.startsWith('graphiql:'));

export const editorStorage = {
  setItem,
  getItem: (name: string) => localStorage.getItem(name),
  removeItem: (name: string) => localStorage.removeItem(name),
  clear: () => ownItems().forEach((name) => localStorage.removeItem(name)),
  get length() {
    return ownItems().length;
  },
};

export const collectionsStorage: typeof localStorageAdapter = {
  ...localStorageAdapter,
  save: (collections) =>
    localStorageAdapter.save(JSON.parse(JSON.stringify(collections, withoutKeys)) as typeof collections),
};

/** An earlier release let GraphiQL save them. */
export function dropSavedKeys(): void {
  localStorage.removeItem('graphiql:headers');
  for (const name of WITH_HEADERS) {
    try {
      const text = localStorage.getItem(name);
      if (text) setItem(name, text);
    } catch {
      localStorage.removeItem(name);
    }
  }
}
