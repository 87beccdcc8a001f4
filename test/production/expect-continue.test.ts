import http from 'node:http';
import { text } from 'node:stream/consumers';
import { beforeAll, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { dimension } from '../support/dimension.js';
import { useService } from '../support/service.js';

const service = useService({ DIMKEEPER_API_KEYS: 'read:read,admin:admin' });
const CSV = ['text/csv', 'id,v\na,A\n'];
const json = (value) => ['application/json', JSON.stringify(value)];
const FACT = { lookups: [{ dimension: 'd', key: ['id'], infer: true }] };

beforeAll(async () => {
  const admin = service.as('admin');
  await dimension(admin, {}, 'd');
  await dimension(admin, {}, 'bare');
  bodyOf(await admin.call('PUT', '/v1/facts/f', { body: FACT }), 201);
});

/** Every status that the request gets, in order. Unless it is `eager`, it sends its body only when asked. */
function statuses(route, [type, body], headers = {}, eager = false) {
  const [method, path] = route.split(' ');
  const usual = { authorization: 'Bearer admin', 'content-type': type, 'content-length': body.length };
  const request = http.request(service.url + path, {
    method,
    headers: { expect: '100-continue', ...usual, ...headers },
  });
  const seen = [];
  if (eager) request.end(body);
  return new Promise((resolve, reject) => {
    request.on('error', reject).on('continue', () => seen.push(100) && request.end(body));
    request.on('response', (response) => text(response).then(() => resolve([...seen, response.statusCode]), reject));
  }).finally(() => request.destroy());
}

test.each([
  ['POST /v1/dimensions/d/batches', CSV, 201],
  ['POST /v1/dimensions/bare/import', CSV, 422],
  ['POST /v1/dimensions/d/lookup', json({ lookups: [{ key: 'a' }] }), 200],
  ['POST /v1/dimensions/d/erasures', json({ key: 'a' }), 201],
  ['POST /v1/facts/f/resolve', CSV, 200],
  ['POST /v1/suggestions', CSV, 200],
  ['PUT /v1/dimensions/e', json({ businessKey: [{ name: 'id', type: 'text' }], attributes: [] }), 201],
  ['PUT /v1/facts/g', json(FACT), 201],
  ['POST /graphql', json({ query: '{ __typename }' }), 200],
])('%s asks for its body only when nothing else is wrong', async (route, body, status) => {
  expect(await statuses(route, body, { authorization: 'Bearer wrong' })).toEqual([401]);
  expect(await statuses(route, body, { 'content-length': 2 ** 50 })).toEqual([413]);
  expect(await statuses(route, body, { 'content-type': 'image/png' })).toEqual([415]);
  expect(await statuses(route, body, { 'content-encoding': 'br', connection: 'close' })).toEqual([415]);
  if (route.includes('/v1/')) expect(await statuses(`${route}?nonsense=1`, body)).toEqual([400]);
  const elsewhere = route.replace(/\/(d|f|bare)\//, '/none/');
  if (elsewhere !== route) expect(await statuses(elsewhere, body)).toEqual([404]);
  expect(await statuses(route, body)).toEqual([100, status]);
});

test.each([
  ['POST /v1/dimensions/d/batches', { authorization: 'Bearer read' }, 403],
  ['POST /v1/facts/f/resolve', { authorization: 'Bearer read' }, 403],
  ['POST /v1/facts/f/resolve', { accept: 'image/png' }, 406],
  ['POST /v1/dimensions/d/batches?asOf=soon', {}, 400],
  ['POST /v1/dimensions/d/batches?return=rows&dryRun=true', {}, 400],
  ['POST /v1/dimensions/d/batches?return=rows&include=nothing', {}, 400],
  ['POST /v1/nowhere', {}, 404],
])('%s with %o is refused before its body', async (route, headers, status) => {
  expect(await statuses(route, CSV, headers)).toEqual([status]);
});

test('a trial asks for its form only where the name is free', async () => {
  const form = ['multipart/form-data; boundary=b', '--b--\r\n'];
  expect(await statuses('POST /v1/dimensions/d/trial', form)).toEqual([409]);
  expect(await statuses('POST /v1/dimensions/none/trial', CSV)).toEqual([415]);
  expect(await statuses('POST /v1/dimensions/none/trial', form)).toEqual([100, 400]);
});

test('a client that does not wait still hears why it is refused', async () => {
  const large = ['text/csv', Buffer.alloc(2 ** 25, 'a\n')];
  expect(await statuses('POST /v1/dimensions/none/batches', large, {}, true)).toEqual([404]);
});
