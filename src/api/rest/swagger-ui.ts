import type { INestApplication } from '@nestjs/common';
import type { OpenAPIObject } from '@nestjs/swagger';
import { Router } from 'express';
import swaggerUi from 'swagger-ui-express';
import { describeApi } from './openapi.js';

/** `/openapi.json` and `/docs`. They are the same for everyone, so they need no key. */
export function swaggerUiRoutes(app: INestApplication): Router {
  let document: OpenAPIObject | undefined;
  // Swagger UI would otherwise send the document's address to a validator on the internet.
  const options = { customSiteTitle: 'Dimkeeper API', swaggerOptions: { url: '/openapi.json', validatorUrl: null } };
  return Router()
    .get('/openapi.json', (_request, response) => void response.json((document ??= describeApi(app))))
    .use('/docs', swaggerUi.serveFiles(undefined, options))
    .get('/docs', swaggerUi.setup(undefined, options));
}
