import {
  GraphQLBoolean,
  GraphQLFloat,
  GraphQLInputObjectType,
  GraphQLInt,
  GraphQLList,
  GraphQLNonNull,
  GraphQLString,
  type GraphQLScalarType,
} from 'graphql';
import type { ColumnType, Definition } from '../../../model/definition.js';
import { invalidRequest } from '../../../model/errors.js';
import { COMPARISONS, type ColumnTest } from '../../../persistence/table/versions.js';
import { ValueFault } from '../../../values/cells.js';
import { requestValueReader } from '../../../values/request-values.js';
import type { NamedColumn } from './columns.js';

export type Where = Record<string, Record<string, unknown> | null>;

function filterOf(name: string, scalar: GraphQLScalarType, tests: string[]): GraphQLInputObjectType {
  const fields = Object.fromEntries(tests.map((test) => [test, { type: scalar }]));
  return new GraphQLInputObjectType({
    name,
    description: 'All of the tests must hold.',
    fields: { ...fields, in: { type: new GraphQLList(new GraphQLNonNull(scalar)) }, isNull: { type: GraphQLBoolean } },
  });
}

const ORDERED = Object.keys(COMPARISONS);
const VALUE_FILTER = filterOf('ValueFilter', GraphQLString, ORDERED);
const FILTERS: Partial<Record<ColumnType, GraphQLInputObjectType>> = {
  text: filterOf('TextFilter', GraphQLString, [...ORDERED, 'contains', 'startsWith']),
  integer: filterOf('IntFilter', GraphQLInt, ORDERED),
  float: filterOf('FloatFilter', GraphQLFloat, ORDERED),
  boolean: filterOf('BooleanFilter', GraphQLBoolean, ['eq', 'ne']),
};

/** Undefined where no column can be tested. */
export function whereType(name: string, columns: NamedColumn[]): GraphQLInputObjectType | undefined {
  const testable = columns.filter(({ column }) => column.type !== 'json');
  const fields = testable.map(({ field, column }) => [field, { type: FILTERS[column.type] ?? VALUE_FILTER }] as const);
  return fields.length > 0 ? new GraphQLInputObjectType({ name, fields: Object.fromEntries(fields) }) : undefined;
}

/** Values are read as a load reads them, so a test finds what was loaded. */
export function testsOf(where: Where | null | undefined, columns: NamedColumn[], definition: Definition): ColumnTest[] {
  return Object.entries(where ?? {}).flatMap(([field, filter]) => {
    const {
      name: column,
      column: { type, exact, case: letters },
    } = columns.find((each) => each.field === field)!;
    const read = (sent: unknown, asSent = exact) => {
      const value = requestValueReader(definition, { type, exact: asSent, case: letters })(sent);
      if (typeof value === 'string') return value;
      const problem = value instanceof ValueFault ? value.message : 'The value is empty.';
      throw invalidRequest(`where.${field}: ${problem}`, `Give a value of type ${type}. To test for null, use isNull.`);
    };
    return Object.entries(filter ?? {}).flatMap(([test, sent]): ColumnTest | [] => {
      if (sent === null) return [];
      if (test === 'isNull') return { column, test, holds: sent === true };
      if (test === 'in') return { column, test, values: (sent as unknown[]).map((item) => read(item)) };
      if (test === 'contains' || test === 'startsWith') return { column, test, value: read(sent, true) };
      return { column, test: test as keyof typeof COMPARISONS, value: read(sent) };
    });
  });
}
