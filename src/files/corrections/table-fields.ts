// The fields of a file of corrections, besides its key and attributes.
import { MEMBER_COLUMN, valueColumns, type Definition } from '../../model/definition.js';
import { LINK_ROLES } from '../../model/version.js';
import { isJsonObject, type Json } from '../../values/json.js';

const MEMBER_EXISTS = 'member_exists';

/** The field of a mark. An export in NDJSON has it even where the table has no such column. */
export const markField = ({ columns }: Definition, mark: 'retired' | 'inferred'): string =>
  columns[mark] ?? `${MEMBER_COLUMN}_${mark}`;

function tableNames(definition: Definition): string[] {
  const system = (Object.values(definition.columns) as (string | null)[]).filter((name) => name !== null);
  return [
    ...[...definition.businessKey, ...valueColumns(definition)].map(({ name }) => name),
    ...system,
    MEMBER_COLUMN,
  ];
}

/** Undefined where a column of the table has taken the name. */
export const existenceField = (definition: Definition): string | undefined =>
  tableNames(definition).includes(MEMBER_EXISTS) ? undefined : MEMBER_EXISTS;

/** All that are read, or ignored without a warning. */
export function correctionFields(definition: Definition): string[] {
  return [
    ...tableNames(definition),
    markField(definition, 'retired'),
    markField(definition, 'inferred'),
    MEMBER_EXISTS,
  ];
}

const SHOWN_ONLY = ['version', 'current', 'deleted', ...LINK_ROLES];

/** Gives a version as the API shows it, and NDJSON exports it, the table's column names. Other rows stay as they are. */
export function versionFlattener(definition: Definition): (row: Json) => Json {
  const { businessKey, columns } = definition;
  const names = new Map([
    ...(['surrogateKey', 'validFrom', 'validTo'] as const).map((role) => [role, columns[role]] as [string, string]),
    ...(['retired', 'inferred'] as const).map((mark) => [mark, markField(definition, mark)] as [string, string]),
  ]);
  return (row) => {
    if (!isJsonObject(row)) return row;
    const { key, attributes, ...others } = row;
    if (!isJsonObject(key) || !isJsonObject(attributes) || !businessKey.every(({ name }) => Object.hasOwn(key, name)))
      return row;
    const fields = Object.entries(others).filter(([name]) => !SHOWN_ONLY.includes(name));
    return {
      ...Object.fromEntries(fields.map(([name, value]) => [names.get(name) ?? name, value])),
      ...key,
      ...attributes,
    };
  };
}
