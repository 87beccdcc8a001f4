import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const readProjectFile = (path) => readFileSync(`${ROOT}/${path}`, 'utf8');

/** The fenced blocks of a page that are in this language. */
export function blocksOf(page, language) {
  return [...readProjectFile(page).matchAll(/^```(\w*)\n(.*?)^```$/gms)]
    .filter(([, kind]) => kind === language)
    .map(([, , block]) => block);
}
