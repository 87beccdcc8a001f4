import { fileURLToPath } from 'node:url';
import type { INestApplication } from '@nestjs/common';
import express, { Router, type RequestHandler } from 'express';
import { swaggerUiRoutes } from './swagger-ui.js';

const BUILT = fileURLToPath(new URL('../../../console', import.meta.url));

/** Nothing is loaded from another host, and no script is inline. GraphiQL's editor writes styles and has an inline font. */
const POLICY = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'; form-action 'self'";
const EDITOR_POLICY = `${POLICY}; style-src 'self' 'unsafe-inline'; font-src 'self' data:; img-src 'self' data:`;

function page(file: string, policy: string): RequestHandler {
  const headers = { 'Content-Security-Policy': policy, 'Cache-Control': 'no-cache', 'Referrer-Policy': 'no-referrer' };
  return (_request, response) => response.sendFile(file, { root: BUILT, headers });
}

/** The console, GraphiQL and Swagger UI. They hold no data, so they need no key. */
export function pageRoutes(app: INestApplication): RequestHandler {
  const graphiql = page('graphiql.html', EDITOR_POLICY);
  const pages = Router()
    .use(swaggerUiRoutes(app))
    .use('/assets', express.static(`${BUILT}/assets`, { immutable: true, maxAge: '1y', index: false }))
    .get(['/', '/new', '/dimensions/*rest', '/batches/*rest'], page('index.html', POLICY))
    .get('/graphql', (request, response, next) => {
      const isQuery = 'query' in request.query && request.accepts(['json', 'html']) !== 'html';
      void (isQuery ? next() : graphiql(request, response, next));
    });
  // Lookups come by the thousand, and need not try each of these.
  return (request, response, next) => (request.url.startsWith('/v1/') ? next() : pages(request, response, next));
}
