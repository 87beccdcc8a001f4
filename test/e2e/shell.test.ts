import { expect, test } from 'vitest';
import { createOpenApiDocument } from '../../src/create-app.js';
import { bodyOf } from '../support/client.js';
import { useService } from '../support/service.js';

const service = useService();

test('the health routes answer', async () => {
  expect(await service.get('/health/live')).toEqual({ status: 'ok' });
  expect(await service.get('/health/ready')).toEqual({ status: 'ok' });
});

test('an unknown route gets a problem document', async () => {
  const response = await service.call('GET', '/v1/nothing');
  expect(response.headers['content-type']).toMatch(/^application\/problem\+json/);
  expect(bodyOf(response, 404, 'not_found').hint).toContain('/docs');
});

test('a route without parameters refuses one', async () => {
  const problem = bodyOf(await service.call('GET', '/v1/caller', { query: { dryRun: true } }), 400, 'invalid_request');
  expect(problem.detail).toContain('dryRun');
});

test('Swagger UI shows the document that is generated without a database', async () => {
  expect(await service.get('/openapi.json')).toEqual(JSON.parse(JSON.stringify(await createOpenApiDocument())));
  expect(await service.get('/docs/')).toContain('swagger-ui');
  expect(await service.get('/docs/swagger-ui.css')).toContain('swagger-ui');
});
