import { ApolloServer, type ApolloServerPlugin } from '@apollo/server';
import { unwrapResolverError } from '@apollo/server/errors';
import * as disabled from '@apollo/server/plugin/disabled';
import type { Request } from 'express';
import { GraphQLError, print, type GraphQLFormattedError, type GraphQLSchema } from 'graphql';
import type { Limits } from '../../config/limits.js';
import { DimkeeperError, invalidRequest } from '../../model/errors.js';
import { ExactNumber, stringifyJson } from '../../values/json.js';
import { toDimkeeperError } from '../http/problem.js';
import { noteFailure } from '../http/request-notes.js';
import { checkQueryLimits, overQueryLimit } from './query-limits.js';
import type { Reads } from './typed/reads.js';

export interface Context {
  req: Request;
  reads: Reads;
}

/** Validation takes more than linear time, so the text of a query is bounded. Variables are not counted. */
const MOST_TOKENS = 20_000;

export function errorOf({ code, details: { detail, ...more } }: DimkeeperError): GraphQLFormattedError {
  return { message: detail, extensions: { code, ...more } };
}

function causeOf(error: unknown, limits: Limits): DimkeeperError {
  const cause =
    error instanceof GraphQLError && !error.path ? (error.originalError ?? error) : unwrapResolverError(error);
  if (
    cause instanceof DimkeeperError ||
    (error instanceof GraphQLError && error.path && !(cause instanceof GraphQLError))
  ) {
    return toDimkeeperError(cause);
  }
  const { message } = error as Error;
  if (/call stack size/.test(message)) return overQueryLimit('graphqlDepth', limits);
  if (/Document contains more/.test(message)) return overQueryLimit('graphqlCost', limits);
  return invalidRequest(message, 'GraphiQL, at /graphql, shows the schema.');
}

/** Only the JSON scalar knows an `ExactNumber`, and clients write `1.0` for a Float. */
function withPlainNumbers(value: unknown): unknown {
  if (value instanceof ExactNumber) return Number(value.text);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withPlainNumbers);
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withPlainNumbers(item)]));
}

function checks(limits: Limits): ApolloServerPlugin<Context> {
  return {
    requestDidStart: () =>
      Promise.resolve({
        didResolveOperation({ schema, document, operation, request: { variables = {} } }) {
          for (const {
            variable: { name },
            type,
          } of operation?.variableDefinitions ?? []) {
            const isPlain = Object.hasOwn(variables, name.value) && !/\bJSON\b/.test(print(type));
            if (isPlain) variables[name.value] = withPlainNumbers(variables[name.value]);
          }
          try {
            if (operation) checkQueryLimits({ schema, document, operation, variables }, limits);
          } catch (error) {
            const { message, status } = toDimkeeperError(error);
            throw new GraphQLError(message, { originalError: error as Error, extensions: { http: { status } } });
          }
          return Promise.resolve();
        },
        didEncounterErrors({ errors, contextValue }) {
          for (const error of errors) noteFailure(contextValue.req, causeOf(error, limits));
          return Promise.resolve();
        },
      }),
  };
}

export async function startApollo(schema: GraphQLSchema, limits: Limits): Promise<ApolloServer<Context>> {
  const server = new ApolloServer<Context>({
    schema,
    introspection: true,
    persistedQueries: false,
    stopOnTerminationSignals: false,
    includeStacktraceInErrorResponses: false,
    parseOptions: { maxTokens: MOST_TOKENS },
    stringifyResult: stringifyJson,
    formatError: ({ locations, path }, error) => ({ ...errorOf(causeOf(error, limits)), locations, path }),
    plugins: [
      checks(limits),
      disabled.ApolloServerPluginLandingPageDisabled(),
      disabled.ApolloServerPluginUsageReportingDisabled(),
      disabled.ApolloServerPluginSchemaReportingDisabled(),
      disabled.ApolloServerPluginCacheControlDisabled(),
    ],
  });
  await server.start();
  return server;
}
