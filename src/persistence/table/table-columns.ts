import {
  MEMBER_COLUMN,
  valueColumns,
  type Definition,
  type Dimension,
  type HistorySettings,
  type SystemColumns,
  type ValueType,
} from '../../model/definition.js';
import type { Value } from '../../model/value.js';
import type { MemberVersion } from '../../model/version.js';
import { addDays, addMicroseconds, type Bound } from '../../time/time.js';

/** A column of a dimension table, with what it holds in the table's house style. */
export interface TableColumn {
  name: string;
  role: keyof SystemColumns | 'key' | 'value' | 'member';
  sqlType: string;
  notNull: boolean;
  /** Its text for a version that is written at `now`. */
  write: (version: MemberVersion, now: string) => Value;
}

export function sqlType({ type, maxLength, precision, scale }: ValueType): string {
  switch (type) {
    case 'text':
      return maxLength === undefined ? 'text' : `varchar(${maxLength})`;
    case 'decimal':
      return precision === undefined ? 'numeric' : `numeric(${precision}, ${scale ?? 0})`;
    case 'float':
      return 'double precision';
    case 'timestamp':
      return 'timestamptz';
    case 'json':
      return 'jsonb';
    default:
      return type;
  }
}

export const keyType = ({ surrogateKeys }: Definition): string =>
  surrogateKeys.strategy === 'uuid' ? 'uuid' : 'bigint';

export const boundType = ({ history }: Definition): string => (history.grain === 'date' ? 'date' : 'timestamptz');

function flagType({ flags: [yes] }: HistorySettings): string {
  return typeof yes === 'boolean' ? 'boolean' : typeof yes === 'number' ? 'integer' : 'text';
}

/** What the table holds for an exclusive end. */
function storedEnd(to: Bound | null, { ends, openEnd, grain }: HistorySettings): Value {
  if (to === null) return openEnd;
  if (ends === 'exclusive') return to;
  // An empty interval at the very start of the calendar ends before it.
  if (to === '0001-01-01') return '0001-12-31 BC';
  if (to === '0001-01-01T00:00:00.000000Z') return '0001-12-31 23:59:59.999999+00 BC';
  return grain === 'date' ? addDays(to, -1) : addMicroseconds(to, -1);
}

/** The table's columns, in the order in which it is created. */
export function tableColumns({ definition, collatedKeys }: Dimension): TableColumn[] {
  const { columns: names, history } = definition;
  const [yes = '', no = ''] = history.flags.map(String);
  const key = keyType(definition);
  const bound = boundType(definition);

  const system = (role: keyof SystemColumns, sqlType: string, write: TableColumn['write'], notNull = false) => {
    const name = names[role];
    return name === null ? [] : [{ name, role, sqlType, notNull, write }];
  };
  const flag = (role: keyof SystemColumns, holds: (version: MemberVersion) => boolean) =>
    system(role, flagType(history), (version) => (holds(version) ? yes : no), true);

  return [
    ...system('surrogateKey', key, (version) => version.surrogateKey, true),
    ...definition.businessKey.map((part, i): TableColumn => ({
      name: part.name,
      role: 'key',
      sqlType: sqlType(part) + (collatedKeys && part.type === 'text' ? ' COLLATE "C"' : ''),
      notNull: false,
      write: (version) => version.key[i] ?? null,
    })),
    ...valueColumns(definition).map(({ name, attribute }, i): TableColumn => ({
      name,
      role: 'value',
      sqlType: sqlType(attribute),
      notNull: false,
      write: (version) => version.values[i] ?? null,
    })),
    ...system('validFrom', bound, (version) => version.from, true),
    ...system('validTo', bound, (version) => storedEnd(version.to, history)),
    ...flag('current', (version) => version.to === null),
    ...system('version', 'integer', (version) => version.number?.toString() ?? null),
    ...flag('deleted', (version) => version.deleted),
    ...flag('inferred', (version) => version.inferred),
    ...flag('retired', (version) => version.retired),
    ...system('durableKey', key, (version) => version.durableKey),
    ...system('survivorKey', key, (version) => version.survivorKey),
    ...system('previousKey', key, (version) => version.previousKey),
    ...system('nextKey', key, (version) => version.nextKey),
    ...system('insertedAt', 'timestamptz', (_, now) => now),
    ...system('updatedAt', 'timestamptz', () => null),
    ...system('changedAt', 'timestamptz', (_, now) => now),
    { name: MEMBER_COLUMN, role: 'member', sqlType: 'uuid', notNull: true, write: (version) => version.member },
  ];
}
