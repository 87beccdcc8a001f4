import type { DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { OpenAPIObject } from '@nestjs/swagger';
import { identifyCaller } from './api/http/identify.js';
import { describeApi } from './api/rest/openapi.js';
import { swaggerUiRoutes } from './api/rest/swagger-ui.js';
import { AppModule } from './app.module.js';
import { ConfigModule } from './config/config.module.js';
import { Settings } from './config/settings.js';
import { PersistenceModule } from './persistence/persistence.module.js';

function rootModule(settings: Settings): DynamicModule {
  return { module: AppModule, imports: [ConfigModule.with(settings), PersistenceModule] };
}

/** The service, with its database open and up to date, ready to listen. */
export async function createApp(settings: Settings): Promise<NestExpressApplication> {
  const options = { bodyParser: false, abortOnError: false };
  const app = await NestFactory.create<NestExpressApplication>(rootModule(settings), { ...options, logger: ['error'] });
  app.disable('x-powered-by').disable('etag');
  app.use(identifyCaller(settings.apiKeys));
  app.use(swaggerUiRoutes(app));
  return app;
}

/** The OpenAPI document. No provider is made, so it needs no database. */
export async function createOpenApiDocument(): Promise<OpenAPIObject> {
  return describeApi(await NestFactory.create(rootModule(new Settings()), { preview: true, logger: ['error'] }));
}
