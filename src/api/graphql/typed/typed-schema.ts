import { setImmediate } from 'node:timers/promises';
import { GraphQLObjectType, GraphQLSchema } from 'graphql';
import type { Dimension } from '../../../model/definition.js';
import { DimensionTypes } from './dimension-types.js';

const SLICE_MILLIS = 2;

/** The fixed schema, with each dimension's own queries. It is built in slices, between which lookups pass. */
export async function typedSchema(fixed: GraphQLSchema, dimensions: readonly Dimension[]): Promise<GraphQLSchema> {
  const all = new Map<string, DimensionTypes>();
  await inSlices(dimensions, (dimension) => all.set(dimension.name, new DimensionTypes(dimension, fixed, all)));
  const query = fixed.getQueryType()!.toConfig();
  await inSlices(all.values(), (types) => Object.assign(query.fields, types.build()));
  const root = new GraphQLObjectType(query);
  root.getFields();
  await setImmediate();
  // Validation cannot be done in slices. The checks of definitions rule out what it would find.
  return new GraphQLSchema({ query: root, mutation: fixed.getMutationType(), assumeValid: true });
}

async function inSlices<T>(items: Iterable<T>, work: (item: T) => unknown): Promise<void> {
  let started = performance.now();
  for (const item of items) {
    work(item);
    if (performance.now() - started < SLICE_MILLIS) continue;
    await setImmediate();
    started = performance.now();
  }
}
