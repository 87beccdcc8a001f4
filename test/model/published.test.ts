// A copy that is fed from published files, with the statements of docs/publishing.md, against the table itself.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openDuckDb } from '../support/duckdb.js';
import { PARQUET } from '../support/files.js';
import { useService } from '../support/service.js';
import { correctingSteps, fedRules, NEW_RULES, newRule } from './correcting-scenarios.js';
import { mergingSteps } from './merging-scenarios.js';
import { PlayedDimension } from './played-dimension.js';
import { LINKS_AND_SURVIVOR, member, runs, step } from './scenarios.js';

const service = useService();

const AUDIT = { insertedAt: 'inserted_at', updatedAt: 'updated_at', changedAt: 'changed_at' };

const style = fc.constantFrom(
  {},
  {
    columns: { ...LINKS_AND_SURVIVOR, ...AUDIT },
    history: { ends: 'inclusive', openEnd: '9999-12-31', flags: ['Y', 'N'] },
  },
  {
    columns: { version: null, deleted: null, retired: null },
    history: { flags: [1, 0] },
    surrogateKeys: { strategy: 'uuid' },
  },
);

const REDEFINITIONS = {
  ...NEW_RULES,
  rename: ({ attributes: [first] }) => Object.assign(first, { name: `${first.name}v`, renamedFrom: first.name }),
  widen: ({ attributes }) => (attributes[1].type = 'text'),
  columns: (_, __, table) => (table.columns = { ...table.columns, ...LINKS_AND_SURVIVOR, ...AUDIT }),
  add: ({ attributes }) => attributes.length < 4 && attributes.push({ name: 'y', type: 'text', scd: 'type2' }),
};

const newColumns = fc
  .tuple(newRule, fc.constantFrom('rename', 'widen', 'columns', 'add'))
  .map(([to, kind]) => ({ ...to, kind }));
const anyStep = fc.oneof(
  ...correctingSteps,
  ...mergingSteps,
  step(2, 'erase', member),
  step(2, 'infer', member),
  step(4, 'redefine', newColumns),
);
const steps = fc.array(fc.tuple(anyStep, fc.boolean()), { minLength: 8, maxLength: 20, size: 'max' });

const DUCKDB_TYPES = { text: 'VARCHAR' };

/** Both databases spell these types alike, and neither takes the service's word for them. */
async function expectCopy(duck, name) {
  const columns = await service.sql(
    `SELECT column_name, data_type FROM information_schema.columns
     WHERE table_schema = 'dim' AND table_name = $1 AND column_name <> 'dk_member'`,
    [name],
  );
  expect(await duck.typesOf('customer')).toEqual(
    Object.fromEntries(columns.map(([column, type]) => [column, DUCKDB_TYPES[type] ?? type.toUpperCase()])),
  );
  const select = `SELECT ${columns.map(([column]) => `"${column}"::text`)} FROM`;
  const [copy, table] = [await duck.query(`${select} customer`), await service.sql(`${select} dim.${name}`)];
  expect(copy.map(JSON.stringify).sort()).toEqual(table.map(JSON.stringify).sort());
}

test('a DuckDB copy that is fed from the published files equals the table', async () => {
  const duck = await openDuckDb();
  const property = fc.asyncProperty(fedRules, style, steps, async (rules, tableStyle, chosen) => {
    const played = await PlayedDimension.start(service, rules, tableStyle);
    const { name, path } = played.d;
    const folder = join(duck.folder, name);
    await mkdir(folder);
    let after;
    let files = 0;

    async function publish() {
      const { status, headers, bytes } = await service.call('GET', `${path}/rows`, {
        query: { after },
        headers: { accept: PARQUET },
      });
      expect(status).toBe(200);
      after = headers['rows-cursor'];
      if (headers['rows-count'] !== '0') {
        const file = join(folder, `${String(++files).padStart(8, '0')}.parquet`);
        await writeFile(file, bytes);
        await duck.copyFile(file, `${name}_sk`);
      }
      await expectCopy(duck, name);
    }

    for (const [[kind, argument], publishes] of chosen) {
      // That one needs a rebuild.
      if (kind === 'redefine' && argument.kind === 'firstVersionFrom') continue;
      if (kind === 'redefine')
        await played.redefine((next, table) => REDEFINITIONS[argument.kind](next, argument, table));
      else await played[kind](argument);
      if (publishes) await publish();
    }
    await publish();
    await duck.copyFolder(folder, `${name}_sk`);
    await expectCopy(duck, name);
    await service.call('DELETE', path, { query: { confirm: name } });
  });
  await fc.assert(property, runs(20));
});
