import type { INestApplication } from '@nestjs/common';
import express, { Router, type RequestHandler } from 'express';
import { BUILT, EDITOR_POLICY, page, POLICY } from './built-page.js';
import { swaggerUiRoutes } from './swagger-ui.js';

/** The console, GraphiQL and Swagger UI. They hold no data, so they need no key. */
export function pageRoutes(app: INestApplication): RequestHandler {
  const graphiql = page('graphiql.html', EDITOR_POLICY);
  const pages = Router()
    .use(swaggerUiRoutes(app))
    .use('/assets', express.static(`${BUILT}/assets`, { immutable: true, maxAge: '1y', index: false }))
    .get(['/', '/new', '/facts', '/dimensions/*rest', '/batches/*rest'], page('index.html', POLICY))
    .get('/graphql', (request, response, next) => {
      const isQuery = 'query' in request.query && request.accepts(['json', 'html']) !== 'html';
      void (isQuery ? next() : graphiql(request, response, next));
    });
  // Lookups come by the thousand, and need not try each of these.
  return (request, response, next) => (request.url.startsWith('/v1/') ? next() : pages(request, response, next));
}
