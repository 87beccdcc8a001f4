import { GraphQLObjectType, GraphQLSchema } from 'graphql';
import type { Dimension } from '../../../model/definition.js';
import { DimensionTypes } from './dimension-types.js';

/** The fixed schema, with each dimension's own queries. */
export function typedSchema(fixed: GraphQLSchema, dimensions: readonly Dimension[]): GraphQLSchema {
  const all = new Map<string, DimensionTypes>();
  for (const dimension of dimensions) all.set(dimension.name, new DimensionTypes(dimension, fixed, all));
  const query = fixed.getQueryType()!.toConfig();
  const typed = [...all.values()].flatMap((types) => Object.entries(types.queries()));
  return new GraphQLSchema({
    query: new GraphQLObjectType({ ...query, fields: { ...query.fields, ...Object.fromEntries(typed) } }),
    mutation: fixed.getMutationType(),
  });
}
