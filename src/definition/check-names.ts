import { MEMBER_COLUMN, type Definition } from '../model/definition.js';
import { quoted } from '../values/cells.js';
import { invalidDefinition } from './faults.js';

// PostgreSQL's limits. It would cut a longer name without a word.
const MAX_NAME_BYTES = 63;
const MAX_COLUMNS = 1600;
const HIDDEN_COLUMNS = ['tableoid', 'xmin', 'cmin', 'xmax', 'cmax', 'ctid'];

const RESERVED_SCHEMA = /^(?:dimkeeper$|information_schema$|pg_)/;
const INDEX_NAME = /^dk_\d+_/;
const LONGEST_VIEW_SUFFIX = '_restatements';

type Named = [path: string, name: string | null | undefined];

/** Refuses names that PostgreSQL would cut, that are not the user's to take, or that are used twice. */
export function checkNames(definition: Definition): void {
  checkTableName(definition.table);
  checkColumnNames(definition);
  if (definition.columns.survivorKey !== null && definition.columns.durableKey === null) {
    throw invalidDefinition(
      'columns.survivorKey',
      'holds a durable key, and the table has none',
      'Add columns.durableKey too.',
    );
  }
  const columns = [
    ...definition.businessKey.map((column, i) => ({ path: `businessKey[${i}]`, ...column })),
    ...definition.attributes.map((column, i) => ({ path: `attributes[${i}]`, ...column })),
  ];
  checkDistinct(
    columns.map(({ path, name, graphqlName }) => [
      `${path}.${graphqlName ? 'graphqlName' : 'name'}`,
      graphqlName ?? name,
    ]),
    () => 'Give each column a `graphqlName` of its own.',
  );
  checkDistinct(
    definition.attributes.map(({ renamedFrom }, i) => [`attributes[${i}].renamedFrom`, renamedFrom]),
    () => 'An attribute can be renamed to one name only. Remove one `renamedFrom`.',
  );
}

function checkTableName({ schema, name }: Definition['table']): void {
  checkLength('table.schema', schema, MAX_NAME_BYTES, 'PostgreSQL allows');
  const room = MAX_NAME_BYTES - LONGEST_VIEW_SUFFIX.length;
  checkLength('table.name', name, room, `leave room for its view <table>${LONGEST_VIEW_SUFFIX}`);
  if (RESERVED_SCHEMA.test(schema))
    throw invalidDefinition('table.schema', `is ${quoted(schema)}, which is reserved`, 'Use another, such as "dim".');
  if (INDEX_NAME.test(name)) {
    const hint = 'Give `table.name` a name that does not start with dk_ and a number.';
    throw invalidDefinition('table.name', `is ${quoted(name)}, which is reserved for the service's indexes`, hint);
  }
}

function checkColumnNames({ businessKey, attributes, columns }: Definition): void {
  const named: Named[] = [
    ...Object.entries(columns).map(([role, name]): Named => [`columns.${role}`, name as string | null]),
    ...businessKey.map(({ name }, i): Named => [`businessKey[${i}].name`, name]),
    ...attributes.flatMap((attribute, i) =>
      (['name', 'previousColumn', 'currentColumn'] as const).map((key): Named => [
        `attributes[${i}].${key}`,
        attribute[key],
      ]),
    ),
  ];
  const count = named.filter(([, name]) => name).length + [MEMBER_COLUMN].length;
  if (count > MAX_COLUMNS) {
    const hint = 'Split the dimension, or gather attributes in a json column.';
    throw invalidDefinition(
      'attributes',
      `make a table of ${count} columns, and PostgreSQL allows ${MAX_COLUMNS}`,
      hint,
    );
  }
  for (const [path, name] of named) {
    if (!name) continue;
    checkLength(path, name, MAX_NAME_BYTES, 'PostgreSQL allows');
    const owner = name === MEMBER_COLUMN ? 'the service' : HIDDEN_COLUMNS.includes(name) ? 'PostgreSQL' : undefined;
    if (owner) throw invalidDefinition(path, `is ${quoted(name)}, a column that ${owner} adds to the table`, RENAME);
  }
  checkDistinct(named, (first) =>
    first.startsWith('columns.') ? `Give ${first} another name, or this one. ${KEEP_FIELD}` : RENAME,
  );
}

const KEEP_FIELD = "A column's `source` says which input field feeds it.";
const RENAME = `Give it another name. ${KEEP_FIELD}`;

function checkLength(path: string, name: string, limit: number, reason: string): void {
  const bytes = Buffer.byteLength(name);
  if (bytes <= limit) return;
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(limit));
  throw invalidDefinition(
    path,
    `is ${bytes} bytes long, more than the ${limit} that ${reason}`,
    `Shorten it, for example to ${JSON.stringify(name.slice(0, read))}.`,
  );
}

function checkDistinct(named: Named[], hintFor: (firstPath: string) => string): void {
  const firstPaths = new Map<string, string>();
  for (const [path, name] of named) {
    if (!name) continue;
    const first = firstPaths.get(name);
    if (first) throw invalidDefinition(path, `is ${quoted(name)}, and so is ${first}`, hintFor(first));
    firstPaths.set(name, path);
  }
}
