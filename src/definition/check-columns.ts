import type { Attribute, Column, ColumnType, Definition, KeyColumn } from '../model/definition.js';
import { compileDerive } from '../values/derive/compile-derive.js';
import { stringifyJson } from '../values/json.js';
import { requestValueReader } from '../values/request-values.js';
import { checkValue } from './check-value.js';
import { invalidDefinition } from './faults.js';
import type { AttributeDto, ColumnDto, KeyColumnDto } from './shape/column-shapes.js';

type Settings = Pick<Definition, 'history' | 'source' | 'surrogateKeys'>;

const OPTIONS_OF_ONE_TYPE = [
  ['maxLength', 'text'],
  ['exact', 'text'],
  ['case', 'text'],
  ['precision', 'decimal'],
  ['scale', 'decimal'],
] as const satisfies [keyof ColumnDto, ColumnType][];

const USUAL_PRECISION = 38;

export function checkKeyColumn(sent: KeyColumnDto, path: string, settings: Settings): KeyColumn {
  return { ...checkColumn(sent, path, settings), nullable: sent.nullable };
}

export function checkAttribute(sent: AttributeDto, path: string, settings: Settings): Attribute {
  const { scd, fillNulls, required, discontinued, previousColumn, currentColumn, references, renamedFrom } = sent;
  for (const option of ['previousColumn', 'currentColumn'] as const) {
    if (sent[option] === undefined || scd === 'type1' || scd === 'type2') continue;
    throw invalidDefinition(`${path}.${option}`, `does not go with scd "${scd}"`, 'Remove it, or use type1 or type2.');
  }
  if (fillNulls && scd === 'insertOnly') {
    const hint = 'Remove it, or use type0, which keeps the first value that is not null.';
    throw invalidDefinition(`${path}.fillNulls`, 'does not go with scd "insertOnly"', hint);
  }
  if (sent.unknownValue !== undefined && settings.surrogateKeys.unknown === null) {
    const hint = 'Remove it, or give surrogateKeys.unknown a key.';
    throw invalidDefinition(`${path}.unknownValue`, 'is set, but there is no unknown member', hint);
  }
  const column = checkColumn(sent, path, settings);
  const unknownValue = valueOf(column, sent.unknownValue, `${path}.unknownValue`, settings);
  const optional = { previousColumn, currentColumn, unknownValue, references, renamedFrom, fedBy: sent.fedBy };
  return { ...column, scd, fillNulls, required, discontinued, ...optional };
}

function checkColumn(sent: ColumnDto, path: string, settings: Settings): Column {
  const { name, type, maxLength, source = name, graphqlName } = sent;
  for (const [option, itsType] of OPTIONS_OF_ONE_TYPE) {
    if (type === itsType || sent[option] === undefined || sent[option] === false) continue;
    throw invalidDefinition(`${path}.${option}`, `does not go with type ${type}`, `Remove it, or use type ${itsType}.`);
  }
  const exact = type === 'text' ? (sent.exact ?? false) : undefined;
  const column = { name, type, maxLength, ...checkDigits(sent, path), exact, case: sent.case, source };
  return {
    ...column,
    default: valueOf(column, sent.default, `${path}.default`, settings),
    derive: checkDerive(sent, path),
    graphqlName,
  };
}

function checkDigits(sent: ColumnDto, path: string): Pick<Column, 'precision' | 'scale'> {
  if (sent.precision === undefined && sent.scale === undefined) return {};
  const { precision = USUAL_PRECISION, scale = 0 } = sent;
  if (scale <= precision) return { precision, scale };
  const hint = `Precision counts all the digits, so make it at least ${scale}.`;
  throw invalidDefinition(`${path}.scale`, `is more than the precision, ${precision}`, hint);
}

function checkDerive({ name, source = name, derive }: ColumnDto, path: string): string | undefined {
  if (derive === undefined) return undefined;
  if (source !== name) {
    const hint = 'Remove `source`. The expression reads fields with { "var": "field" }.';
    throw invalidDefinition(path, 'has both `source` and `derive`', hint);
  }
  const text = stringifyJson(derive);
  compileDerive(text, `${path}.derive`);
  return text;
}

function valueOf(column: Column, sent: unknown, path: string, settings: Settings): string | undefined {
  if (sent === undefined) return undefined;
  const hint = `Give a value of the column's type, ${column.type}, or leave it out.`;
  return checkValue(path, requestValueReader(settings, column)(sent), hint);
}
