import { Option } from 'commander';
import type { BatchSummary } from '../../model/batch.js';
import type { Definition } from '../../model/definition.js';
import type { Warning } from '../../model/errors.js';
import { acknowledge, answer, type ClientCommand, Parameter, warn, withRequest } from '../command.js';
import { definitionFormat, putDefinition, yamlLines } from '../definition-files.js';
import { tableOptions, withFileOrTable } from '../file-or-table.js';
import { fileOptions, ifLastBatch, paging, repeated } from '../options.js';
import { printList } from '../pages.js';
import { batchLines } from '../wording.js';

interface Registered extends Definition {
  name: string;
  revision: number;
  dryRun?: { outcome: string; ddl: string[]; changes: string[]; sealed: boolean; lastBatch: string };
  batch?: BatchSummary;
}

const suggest: ClientCommand = {
  usage: 'suggest [file]',
  summary: 'propose a definition for a file or a table, as YAML',
  route: 'POST /v1/suggestions',
  options: [
    new Parameter('--key <field>', 'a field of the business key; repeat it for each part').argParser(repeated),
    ...tableOptions,
    ...fileOptions,
  ],
  run: (call) =>
    withFileOrTable(call, async (reading) => {
      const suggesting = withRequest(reading, { repeatable: true });
      const { warnings } = await answer<{ definition: unknown; warnings: Warning[] }>(suggesting, ({ definition }) =>
        yamlLines(definition),
      );
      warn(call, warnings);
    }),
};

const define: ClientCommand = {
  usage: 'define <dimension> [file]',
  summary: 'register a dimension or change its definition, from YAML or JSON',
  route: 'PUT /v1/dimensions/{name}',
  options: [
    new Parameter('--dry-run', 'show the DDL, and keep nothing'),
    new Parameter('--seal', 'seal the history, where the change would otherwise rewrite it'),
    new Parameter('--rebuild', 'apply new rules of history to all that is not sealed'),
    ifLastBatch,
    definitionFormat,
  ],
  run: (call) =>
    putDefinition<Registered>(call, ({ name, revision, table, dryRun, batch }, created) => {
      const rebuilt = batch ? batchLines(batch) : [];
      if (!dryRun) {
        const state = created ? 'Created' : 'Defined';
        return [`${state} ${name}: table ${table.schema}.${table.name}, revision ${revision}.`, ...rebuilt];
      }
      const remarks = [`Dry run, nothing kept: ${name} would be ${dryRun.outcome}.`, ...dryRun.changes, ...rebuilt];
      if (!batch && dryRun.lastBatch !== '0') remarks.push(`The last batch is ${dryRun.lastBatch}.`);
      if (dryRun.sealed) remarks.push('Its history would be sealed.');
      return [...remarks.map((remark) => `-- ${remark}`), ...dryRun.ddl.flatMap((sql) => `${sql};`.split('\n'))];
    }),
};

const show: ClientCommand = {
  usage: 'show <dimension>',
  summary: "print a dimension's definition, as YAML",
  route: 'GET /v1/dimensions/{name}',
  run: (call) => answer(call, yamlLines),
};

const list: ClientCommand = {
  usage: 'list',
  summary: 'list the dimensions',
  route: 'GET /v1/dimensions',
  options: paging,
  run: (call) =>
    printList<Registered>(call, 'There are no dimensions yet. Start with dimkeeper suggest.', (dimension) => [
      Object.entries({
        dimension: dimension.name,
        table: `${dimension.table.schema}.${dimension.table.name}`,
        revision: dimension.revision,
        key: dimension.businessKey.map(({ name }) => name).join(', '),
        attributes: dimension.attributes.map(({ name }) => name).join(', '),
      }),
    ]),
};

const drop: ClientCommand = {
  usage: 'drop <dimension>',
  summary: 'delete a dimension, with its table and all its history',
  route: 'DELETE /v1/dimensions/{name}',
  options: [new Parameter('--confirm <dimension>', 'its name again').makeOptionMandatory()],
  run: (call) => acknowledge(call, 'Dropped.'),
};

const apply: ClientCommand = {
  usage: 'apply <folder>',
  summary: 'register every dimension and fact file that a folder defines',
  route: 'GET /v1/dimensions',
  options: [
    new Option('--check', 'change nothing, show the differences, and exit with 2 if there are any'),
    new Option('--seal', 'seal the history of each dimension whose change would otherwise rewrite it'),
    new Option('--rebuild', 'apply new rules of history to all that is not sealed'),
  ],
  // It needs the service's own rules, which take a moment to load.
  run: async (call) => (await import('../applying/apply-folder.js')).applyFolder(call),
};

export const DEFINITION_COMMANDS = [suggest, define, show, list, drop, apply];
