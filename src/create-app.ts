import type { DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { OpenAPIObject } from '@nestjs/swagger';
import type { Response } from 'express';
import { deferContinue } from './api/http/expect-continue.js';
import { identifyCaller } from './api/http/identify.js';
import { dropStalledClients, noticeDepartures, watchRequests } from './api/http/watch-requests.js';
import { describeApi } from './api/rest/openapi.js';
import { pageRoutes } from './api/rest/pages.js';
import { AppModule } from './app.module.js';
import { ConfigModule } from './config/config.module.js';
import { Settings } from './config/settings.js';
import { Log } from './monitoring/log.js';
import { Metrics } from './monitoring/metrics.js';
import { MonitoringModule } from './monitoring/monitoring.module.js';
import { stringifyJson } from './values/json.js';

function rootModule(settings: Settings): DynamicModule {
  return { module: AppModule, imports: [ConfigModule.with(settings), MonitoringModule] };
}

/** The service, with its database open and up to date, ready to listen. */
export async function createApp(settings: Settings): Promise<NestExpressApplication> {
  const options = { bodyParser: false, abortOnError: false, logger: false } as const;
  const app = await NestFactory.create<NestExpressApplication>(rootModule(settings), options);
  app.disable('x-powered-by').disable('etag');
  app.getHttpAdapter().getInstance().response.json = sendExactJson;
  app.use(watchRequests(app.get(Log), app.get(Metrics)), dropStalledClients(settings.stallSeconds), noticeDepartures);
  app.use(identifyCaller(settings.apiKeys), pageRoutes(app));
  // An upload may take as long as it keeps moving. Idle connections outlast those of the usual load balancers.
  Object.assign(app.getHttpServer(), { requestTimeout: 0, keepAliveTimeout: 65_000 });
  deferContinue(app.getHttpServer());
  return app;
}

/** Express's own would round a `json` column's long numbers. */
function sendExactJson(this: Response, body: unknown): Response {
  if (!this.hasHeader('Content-Type')) this.setHeader('Content-Type', 'application/json; charset=utf-8');
  return this.end(stringifyJson(body));
}

/** The OpenAPI document. No provider is made, so it needs no database. */
export async function createOpenApiDocument(): Promise<OpenAPIObject> {
  return describeApi(await NestFactory.create(rootModule(new Settings()), { preview: true, logger: ['error'] }));
}
