import js from '@eslint/js';
import boundaries from 'eslint-plugin-boundaries';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

/** The folders of `src`, top to bottom. Each may import from the rows below it, and not from its own row. */
const LAYERS = [
  ['api/rest', 'api/graphql', 'cli', 'client'],
  ['api/dto'],
  ['api/http'],
  ['loads', 'facts', 'importing', 'evolving'],
  ['history', 'repair', 'sources'],
  ['writing'],
  ['definition'],
  ['keys', 'files'],
  ['persistence'],
  ['monitoring'],
  ['processing', 'config'],
  ['values'],
  ['model'],
  ['time'],
];

const allowDownwards = LAYERS.slice(0, -1).map((row, index) => ({
  from: { element: { types: row } },
  allow: { to: { element: { types: LAYERS.slice(index + 1).flat() } } },
}));

const importDirection = {
  files: ['src/*/**/*.ts'],
  plugins: { boundaries },
  settings: {
    // Without this resolver, an import that ends in `.js` is not found, and passes in silence.
    'import/resolver': { typescript: true },
    'boundaries/ignore': ['migrations/**', 'openapi/**'],
    'boundaries/elements': LAYERS.flat().map((type) => ({ type, pattern: `src/${type}`, partialMatch: false })),
  },
  rules: {
    'boundaries/dependencies': ['error', { default: 'disallow', policies: allowDownwards }],
    'boundaries/no-unknown-dependencies': 'error',
    'boundaries/no-unknown-files': 'error',
  },
};

const pureEngine = {
  files: ['src/processing/**'],
  ignores: ['**/*.module.ts'],
  rules: {
    'no-restricted-imports': [
      'error',
      { patterns: [{ regex: '^[^.]', message: 'The engine is pure: no I/O, and no framework.' }] },
    ],
  },
};

const UNUSED = ['error', { argsIgnorePattern: '^_', varsIgnorePattern: '^_$', ignoreRestSiblings: true }];

export default defineConfig(
  globalIgnores(['**/dist', 'openapi', '.dimkeeper']),
  js.configs.recommended,
  ts.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      'prefer-const': ['error', { destructuring: 'all' }],
      '@typescript-eslint/no-unused-vars': UNUSED,
    },
  },
  {
    files: ['**/*.{js,mjs}'],
    languageOptions: {
      globals: Object.fromEntries(Object.getOwnPropertyNames(globalThis).map((name) => [name, false])),
    },
  },
  {
    files: ['src/**/*.ts', 'migrations/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { '@typescript-eslint/no-unused-vars': UNUSED },
  },
  importDirection,
  pureEngine,
);
