import { ESLint } from 'eslint';
import ts from 'typescript-eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint({ overrideConfig: ts.configs.disableTypeChecked });

async function faultsOf(folder, imported) {
  const [{ messages }] = await eslint.lintText(`import '${imported}';\n`, { filePath: `src/${folder}/probe.ts` });
  return messages.map(({ ruleId }) => ruleId);
}

test.each([
  ['model', '../config/limits.js', 'boundaries/dependencies'],
  ['persistence', '../loads/loads.module.js', 'boundaries/dependencies'],
  ['processing', '../config/limits.js', 'boundaries/dependencies'],
  ['processing', 'node:fs', 'no-restricted-imports'],
  ['api/graphql', '../rest/rest.module.js', 'boundaries/dependencies'],
  ['cli', '../api/rest/rest.module.js', 'boundaries/dependencies'],
  ['loads', '../create-app.js', 'boundaries/no-unknown-dependencies'],
  ['elsewhere', 'node:fs', 'boundaries/no-unknown-files'],
])('%s may not import %s', async (folder, imported, rule) => {
  expect(await faultsOf(folder, imported)).toEqual([rule]);
});

test('a folder may import from those below it', async () => {
  expect(await faultsOf('loads', '../persistence/database.js')).toEqual([]);
});
