import {
  Kind,
  type DocumentNode,
  type FragmentDefinitionNode,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from 'graphql';
import { fieldExtensionsEstimator, getComplexity, type ComplexityEstimator } from 'graphql-query-complexity';
import type { Limits } from '../../config/limits.js';
import { DimkeeperError, invalidRequest } from '../../model/errors.js';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from '../../model/page.js';

/** A field at the root is a statement of its own, however little it selects. */
const STATEMENT_COST = 500;
const MOST_FIELDS = 100_000;

/** A field costs 1, and a list as many times its item as it may have items. */
const byListLength: ComplexityEstimator = ({ type, field, args, childComplexity }) => {
  const { first, lookups } = args as { first?: number | null; lookups?: unknown[] };
  const isPaged = field.args.some(({ name }) => name === 'first');
  const items = isPaged ? Math.min(Math.max(first ?? DEFAULT_PAGE_SIZE, 1), MAX_PAGE_SIZE) : (lookups?.length ?? 1);
  return (type.name === 'Query' || type.name === 'Mutation' ? STATEMENT_COST : 1) + items * childComplexity;
};

export function overQueryLimit(limit: 'graphqlDepth' | 'graphqlCost', limits: Limits, amount = ''): DimkeeperError {
  const what = limit === 'graphqlDepth' ? 'depth' : 'cost';
  return new DimkeeperError('limit_exceeded', {
    detail: `The query's ${what}${amount && `, ${amount},`} is over the limit of ${limits[limit].toLocaleString('en-US')} (${limit}).`,
    hint: `Select less, lower \`first\` or send rows as variables, or have the service's ${limit} limit raised.`,
  });
}

export interface Operation {
  schema: GraphQLSchema;
  document: DocumentNode;
  operation: OperationDefinitionNode;
  variables: Record<string, unknown>;
}

export function checkQueryLimits({ schema, document, operation, variables }: Operation, limits: Limits): void {
  const depth = depthOf(document, operation);
  if (depth > limits.graphqlDepth) throw overQueryLimit('graphqlDepth', limits, String(depth));
  let cost;
  try {
    const estimators = [fieldExtensionsEstimator(), byListLength];
    cost = getComplexity({
      schema,
      query: document,
      operationName: operation.name?.value,
      variables,
      estimators,
      maxQueryNodes: MOST_FIELDS,
    });
  } catch (error) {
    // Fragments that repeat each other can make any number of fields. Other faults are for execution to report.
    if (/maximum allowed number of nodes/.test((error as Error).message)) throw overQueryLimit('graphqlCost', limits);
    throw invalidRequest((error as Error).message, 'Correct the variables.');
  }
  if (cost > limits.graphqlCost) throw overQueryLimit('graphqlCost', limits, cost.toLocaleString('en-US'));
}

/** Validation has ruled out cycles. Introspection has a limit of its own. */
function depthOf({ definitions }: DocumentNode, operation: OperationDefinitionNode): number {
  const isFragment = (node: (typeof definitions)[number]): node is FragmentDefinitionNode =>
    node.kind === Kind.FRAGMENT_DEFINITION;
  const fragments = new Map(definitions.filter(isFragment).map((node) => [node.name.value, node.selectionSet]));
  const known = new Map<SelectionSetNode, number>();
  const depth = (set: SelectionSetNode | undefined): number => {
    if (!set) return 0;
    if (known.has(set)) return known.get(set)!;
    const depths = set.selections.map((node) => {
      if (node.kind === Kind.FRAGMENT_SPREAD) return depth(fragments.get(node.name.value));
      if (node.kind === Kind.INLINE_FRAGMENT) return depth(node.selectionSet);
      return node.name.value.startsWith('__') ? 1 : 1 + depth(node.selectionSet);
    });
    known.set(set, Math.max(...depths));
    return known.get(set)!;
  };
  return depth(operation.selectionSet);
}
