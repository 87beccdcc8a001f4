import type { ApolloServer } from '@apollo/server';
import { Injectable } from '@nestjs/common';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import { Limits } from '../../config/limits.js';
import { DimensionsService } from '../../definition/dimensions.service.js';
import type { Dimension } from '../../model/definition.js';
import type { Reach } from '../../model/reach.js';
import { startApollo, type Context } from './apollo.js';
import { typedSchema } from './typed/typed-schema.js';

const READ_AT_ONCE = 100;

/**
 * Keeps an Apollo Server for the dimensions as they are now, whichever replica last changed them. A key with
 * dimensions of its own has its own schema, so neither introspection nor a suggestion can tell of the others.
 */
@Injectable()
export class Servers {
  private readonly latest = new Map<string, { edition: string; server: Promise<ApolloServer<Context>> }>();

  constructor(
    private readonly fixed: GraphQLSchemaHost,
    private readonly dimensions: DimensionsService,
    private readonly limits: Limits,
  ) {}

  async current(reach: Reach): Promise<ApolloServer<Context>> {
    const edition = await this.dimensions.edition(reach);
    const known = this.latest.get(reach.expression);
    if (known?.edition === edition) return known.server;
    // The one before it holds no socket or timer, and goes once its last request has.
    const server = this.start(reach);
    this.latest.set(reach.expression, { edition, server });
    server.catch(() => this.latest.delete(reach.expression));
    return server;
  }

  private async start(reach: Reach): Promise<ApolloServer<Context>> {
    const all: Dimension[] = [];
    for (let more = true; more;) {
      const page = await this.dimensions.list(reach, { after: all.at(-1)?.name, limit: READ_AT_ONCE });
      all.push(...page);
      more = page.length === READ_AT_ONCE;
    }
    return startApollo(await typedSchema(this.fixed.schema, all), this.limits);
  }
}
