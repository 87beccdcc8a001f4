import { createRequire } from 'node:module';

/** The release, from the package.json above `dist`. */
export const { version: VERSION } = createRequire(import.meta.url)('../../../package.json') as { version: string };
