import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

/** Each file's text by its path. */
const sources = Object.fromEntries(
  readdirSync('src', { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => [name, readFileSync(join('src', name), 'utf8')]),
);

/** Imports of types count, as they tie files together for a reader just the same. */
function circlesIn(files) {
  const circles = [];
  const done = new Set();
  function visit(path, trail) {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(' > '));
    if (done.has(path) || !(path in files)) return;
    done.add(path);
    for (const { fileName } of ts.preProcessFile(files[path]).importedFiles) {
      if (fileName.startsWith('.')) visit(join(dirname(path), fileName.replace(/\.js$/, '.ts')), [...trail, path]);
    }
  }
  for (const path of Object.keys(files)) visit(path, []);
  return circles;
}

test('no file imports itself by way of others', () => {
  expect(circlesIn(sources)).toEqual([]);
});

test.each([`import type { A } from '../a.js';`, `export * from '../a.js';`, `await import('../a.js');`])(
  'a circle is found that closes with %s',
  (closing) => {
    const files = { 'a.ts': `import './b.js';`, 'b.ts': `import './in/c.js';`, 'in/c.ts': closing };
    expect(circlesIn(files)).toEqual(['a.ts > b.ts > in/c.ts > a.ts']);
  },
);

test('only the settings and the monitoring are global modules', () => {
  const global = Object.keys(sources).filter((path) => /@Global\(|\b(global|isGlobal): true/.test(sources[path]));
  expect(global.sort()).toEqual(['config/config.module.ts', 'monitoring/monitoring.module.ts']);
});
