import type { ApolloServer } from '@apollo/server';
import { Injectable } from '@nestjs/common';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import { Limits } from '../../config/limits.js';
import { DimensionsService } from '../../definition/dimensions.service.js';
import { startApollo, type Context } from './apollo.js';
import { typedSchema } from './typed/typed-schema.js';

/** Keeps an Apollo Server for the dimensions as they are now, whichever replica last changed them. */
@Injectable()
export class Servers {
  private latest: { edition: string; server: Promise<ApolloServer<Context>> } | undefined;

  constructor(
    private readonly fixed: GraphQLSchemaHost,
    private readonly dimensions: DimensionsService,
    private readonly limits: Limits,
  ) {}

  async current(): Promise<ApolloServer<Context>> {
    const edition = await this.dimensions.edition();
    if (this.latest?.edition !== edition) {
      // The one before it holds no socket or timer, and goes once its last request has.
      const server = this.dimensions
        .list()
        .then((all) => startApollo(typedSchema(this.fixed.schema, all), this.limits));
      this.latest = { edition, server };
      server.catch(() => (this.latest = undefined));
    }
    return this.latest.server;
  }
}
