import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { onTestFinished } from 'vitest';
import { blocksOf } from './docs.js';

const [WHOLE_FOLDER, EXTENT, ALL, CHANGED] = blocksOf('docs/publishing.md', 'sql');

/** DuckDB in memory with a scratch folder, for one test. It fetches no extension. */
export async function openDuckDb() {
  const settings = { autoinstall_known_extensions: 'false', autoload_known_extensions: 'false', threads: '1' };
  const instance = await DuckDBInstance.create(':memory:', settings);
  const connection = await instance.connect();
  const folder = await mkdtemp(join(tmpdir(), 'dimkeeper-test-'));
  onTestFinished(() => {
    connection.closeSync();
    instance.closeSync();
    return rm(folder, { recursive: true });
  });
  const query = async (statement) => (await connection.runAndReadAll(statement)).getRowsJson();
  await query("SET TimeZone = 'UTC'");
  let saved = 0;

  return {
    folder,
    query,

    /** Gives the file's path, quoted for SQL. */
    async save(bytes, extension = 'parquet') {
      const path = join(folder, `${++saved}.${extension}`);
      await writeFile(path, bytes);
      return `'${path}'`;
    },

    typesOf: async (from) =>
      Object.fromEntries(await query(`SELECT column_name, column_type FROM (DESCRIBE FROM ${from})`)),

    /** Makes the table `customer` from a published folder, as the manual says. */
    copyFolder: (path, key) => query(WHOLE_FOLDER.replace('published/customer', path).replaceAll('customer_sk', key)),

    /** Brings the table `customer` up to one more published file, as the manual says. */
    async copyFile(path, key) {
      const [[extent]] = await query(EXTENT.replace('published/customer/00000002.parquet', path));
      await query({ all: ALL, changed: CHANGED }[extent].replaceAll('customer_sk', key));
    },
  };
}
