import { GraphQLBoolean, GraphQLFloat, GraphQLInt, GraphQLString, type GraphQLScalarType } from 'graphql';
import { valueColumns, type Column, type ColumnType, type Definition } from '../../../model/definition.js';
import { JsonScalar } from '../../http/json-scalar.js';

/** A column under the name that GraphQL knows it by. */
export interface NamedColumn {
  field: string;
  name: string;
  column: Column;
}

const SCALARS: Partial<Record<ColumnType, GraphQLScalarType>> = {
  integer: GraphQLInt,
  float: GraphQLFloat,
  boolean: GraphQLBoolean,
  json: JsonScalar,
};

export const scalarOf = ({ type }: Column): GraphQLScalarType => SCALARS[type] ?? GraphQLString;

const GRAPHQL_NAME = /^(?!__)[A-Za-z_]\w*$/;

/** A column whose name GraphQL cannot hold, and that has no `graphqlName`, is left out. It is reached as JSON. */
export function namedColumns(definition: Definition): { key: NamedColumn[]; attributes: NamedColumn[] } {
  const key = definition.businessKey.map((column) => ({
    field: column.graphqlName ?? column.name,
    name: column.name,
    column,
  }));
  const values = valueColumns(definition).map(({ name, role, attribute }) => ({
    field: role === 'own' ? (attribute.graphqlName ?? name) : name,
    name,
    column: attribute,
  }));
  // A previous-value column may have the name that another column chose for itself.
  const chosen = new Set([...key, ...values].flatMap(({ field, name }) => (field === name ? [] : field)));
  const usable = ({ field, name }: NamedColumn) => GRAPHQL_NAME.test(field) && !(field === name && chosen.has(field));
  return { key: key.filter(usable), attributes: values.filter(usable) };
}
