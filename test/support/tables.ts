import { bodyOf } from './client.js';
import { uniqueName } from './database.js';

/** A table of these columns, registered as a fact table. In `run`, `$t` stands for it. */
export async function factTable(service, columns, definition, more = '') {
  const name = uniqueName('f');
  const run = (statement, values?) => service.sql(statement.replaceAll('$t', name), values);
  await run(`CREATE TABLE $t (${columns}) ${more}`);
  const path = `/v1/facts/${name}`;
  const define = (changes) =>
    service.call('PUT', path, { body: { table: { schema: 'public', name }, ...definition, ...changes } });
  bodyOf(await define({}), 201);
  const send = (query?) => service.call('POST', `${path}/sync`, { query });
  return {
    ...{ name, path, run, define, send },
    sync: async (query?) => bodyOf(await send(query), 200).rows,
    held: async (selected) => (await run(`SELECT ${selected} FROM $t ORDER BY n`)).map((row) => row.join()),
  };
}
