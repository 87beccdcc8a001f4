import { describe, expect, test } from 'vitest';
import { readSettings } from '../../src/config/read-settings.js';
import { bodyOf } from '../support/client.js';
import { dimension } from '../support/dimension.js';
import { useService } from '../support/service.js';

const ROLES = [undefined, 'wrong', 'read', 'write', 'admin'];
const PUBLIC = /^GET \/(health\/|definition\.schema\.json)/;
const READING_POSTS = /^POST .*\/(lookup|resolve|suggestions)$/;
const WRITING_POSTS = /^POST .*\/(batches|cancel|pull|sync|merges)$/;

/** Written apart from the routes' own marks, so that a wrong mark shows. */
function roleOf(route) {
  if (PUBLIC.test(route)) return undefined;
  if (route.startsWith('GET') || READING_POSTS.test(route)) return 'read';
  return WRITING_POSTS.test(route) ? 'write' : 'admin';
}

function refusal(role, needed) {
  if (ROLES.indexOf(role) >= ROLES.indexOf(needed)) return undefined;
  return ROLES.indexOf(role) < 2 ? 'unauthorized' : 'forbidden';
}
const refusalIn = (code) => (['unauthorized', 'forbidden'].includes(code) ? code : undefined);

describe('with keys', () => {
  const service = useService({ DIMKEEPER_API_KEYS: 'read:read,write/nightly:write,admin:admin' });

  test('every route admits just the roles that it should', async () => {
    const { paths } = await service.get('/openapi.json');
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => [method.toUpperCase(), path]),
    );
    expect(routes.length).toBeGreaterThan(30);
    for (const [method, path] of routes) {
      for (const role of ROLES) {
        const { body } = await service.as(role).call(method, path.replace(/\{\w+\}/g, 'x'));
        expect(refusalIn(body.code), `${method} ${path} as ${role}`).toBe(refusal(role, roleOf(`${method} ${path}`)));
      }
    }
  });

  test('so does every GraphQL operation', async () => {
    await dimension(service.as('admin'));
    const type = 'type { kind name ofType { kind name ofType { kind ofType { kind } } } }';
    const root = `{ fields { name ${type} args { name ${type} } } }`;
    const { data } = await service
      .as('read')
      .graphql(`{ __schema { query: queryType ${root} mutation: mutationType ${root} } }`);
    const sample = ({ kind, name }) =>
      kind === 'LIST' || name === 'JSON' ? '[]' : kind === 'INPUT_OBJECT' ? '{ id: "x" }' : '"x"';
    const kindOf = ({ kind, ofType }) => (ofType ? kindOf(ofType) : kind);
    for (const [operation, { fields }] of Object.entries(data.__schema)) {
      for (const { name, args, type } of fields) {
        const given = args
          .filter((arg) => arg.type.kind === 'NON_NULL')
          .map((arg) => `${arg.name}: ${sample(arg.type.ofType)}`);
        const query = `${operation} { ${name}${given.length ? `(${given.join()})` : ''} ${kindOf(type) === 'OBJECT' ? '{ __typename }' : ''} }`;
        const needed =
          operation === 'query' ? 'read' : /load|cancel|infer|pull|sync|merge/i.test(name) ? 'write' : 'admin';
        for (const role of ROLES) {
          const answer = await service.as(role).graphql(query);
          expect(refusalIn(answer.code ?? answer.errors?.[0].extensions.code), `${query} as ${role}`).toBe(
            refusal(role, needed),
          );
        }
      }
    }
  });

  test('inferring needs the role write, and a batch names its key', async () => {
    const d = await dimension(service.as('admin'));
    bodyOf(
      await service
        .as('admin')
        .call('PUT', '/v1/facts/f', { body: { lookups: [{ dimension: d.name, key: ['id'], infer: true }] } }),
      201,
    );
    bodyOf(await service.as('read').call('POST', '/v1/facts/f/resolve', { body: [{ id: 'a' }] }), 403);
    bodyOf(
      await service.as('read').call('POST', `${d.path}/lookup`, { body: { lookups: [{ key: 'a' }], infer: true } }),
      403,
    );
    expect(await d.versions()).toEqual([]);
    expect(bodyOf(await service.as('write').call('POST', `${d.path}/batches`, { body: [] }), 201).sentBy).toBe(
      'nightly',
    );
  });
});

describe('without keys', () => {
  const service = useService();

  test.for([{ host: 'pages.example' }, { origin: 'https://pages.example' }, { origin: 'null' }])(
    '%o is refused',
    async (headers) => {
      for (const path of ['/v1/dimensions', '/graphql', '/metrics'])
        bodyOf(await service.call('GET', path, { headers }), 403, 'forbidden');
    },
  );

  test('its own pages may call it', async () => {
    bodyOf(await service.call('GET', '/v1/dimensions', { headers: { origin: service.url } }), 200);
  });
});

test.for([
  [{ HOST: '0.0.0.0' }, 'DIMKEEPER_API_KEYS'],
  [{ PORT: 'eighty' }, 'PORT'],
  [{ DIMKEEPER_API_KEYS: 'owner:hidden' }, 'Entry 1'],
  [{ DIMKEEPER_MAX_ROW: '1' }, 'DIMKEEPER_MAX_ROWS'],
  [{ DATABASE_URL: 'mysql://u:hidden@h/d' }, 'DATABASE_URL'],
])('the settings %o are refused, without quoting a secret', ([env, named]) => {
  expect(() => readSettings(env)).toThrow(named);
  expect(() => readSettings(env)).not.toThrow('hidden');
});
