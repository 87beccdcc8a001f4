import type { INestApplication } from '@nestjs/common';
import type { OpenAPIObject } from '@nestjs/swagger';
import { Router } from 'express';
import swaggerUi from 'swagger-ui-express';
import { EDITOR_POLICY, page } from './built-page.js';
import { describeApi } from './openapi.js';

/** `/openapi.json` and `/docs`. They are the same for everyone, so they need no key. */
export function swaggerUiRoutes(app: INestApplication): Router {
  let document: OpenAPIObject | undefined;
  return Router()
    .get('/openapi.json', (_request, response) => void response.json((document ??= describeApi(app))))
    .get('/docs', page('src/tools/swagger.html', EDITOR_POLICY))
    .use('/docs', swaggerUi.serve);
}
