import { ExecutionContextHost } from '@nestjs/core/helpers/execution-context-host.js';
import {
  buildClientSchema,
  getIntrospectionQuery,
  getNamedType,
  isLeafType,
  isRequiredArgument,
  validateSchema,
} from 'graphql';
import { beforeAll, describe, expect, test } from 'vitest';
import { ReachGuard } from '../../src/api/http/reach.guard.js';
import { parseApiKeys } from '../../src/config/api-keys.js';
import { Reach } from '../../src/model/reach.js';
import { bodyOf } from '../support/client.js';
import { dimension, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

describe('a key for some dimensions', () => {
  const service = useService({ DIMKEEPER_API_KEYS: 'admin:all,admin/team/customer+crm_*:some' });
  const fact = (...names) => ({ lookups: names.map((name, i) => ({ dimension: name, key: ['id'], as: `k${i}` })) });
  let all, some, customer, own, other;

  beforeAll(async () => {
    [all, some] = [service.as('all'), service.as('some')];
    const payroll = await dimension(all, {}, 'payroll');
    customer = await dimension(all, { attributes: [text('v', { references: 'payroll' })] }, 'customer');
    const lead = await dimension(some, { attributes: [text('v', { references: 'customer' })] }, 'crm_lead');
    await dimension(all, { attributes: [text('v', { references: 'customer' })] }, 'customer_payroll');
    await dimension(all, {}, 'a_payroll');
    const rows = [{ id: 'a', v: 'a' }];
    await customer.load(rows);
    own = { dimension: 'crm_lead', batch: (await lead.load(rows)).id, fact: 'sales' };
    other = { dimension: 'payroll', batch: (await payroll.load(rows)).id, fact: 'mixed' };
    await all.get('/v1/dimensions/payroll/lookup', { key: 'a' });
    bodyOf(await all.call('PUT', '/v1/facts/mixed', { body: fact('customer', 'payroll') }), 201);
    bodyOf(await some.call('PUT', '/v1/facts/sales', { body: fact('customer') }), 201);
  });

  test('is told only of its own dimensions that hold an erased key', async () => {
    const request = { body: { key: 'a', eraseKey: true }, query: { dryRun: true } };
    const { warnings } = bodyOf(await some.call('POST', `${customer.path}/erasures`, request), 200);
    expect(warnings.map(({ code }) => code)).toEqual(['key_still_referenced', 'references_not_searched']);
    expect(warnings[0].message).toContain('crm_lead');
    expect(JSON.stringify(warnings)).not.toContain('payroll');
  });

  test('may add no reference beyond its edge, and name no sequence', async () => {
    const attributes = [...customer.definition.attributes, text('w', { references: 'payroll' })];
    bodyOf(await some.call('PUT', customer.path, { body: { ...customer.definition, attributes } }), 403);
    const body = {
      ...customer.definition,
      attributes: [text('v')],
      surrogateKeys: { sequence: 'dimkeeper.batch_ids' },
    };
    bodyOf(await some.call('PUT', '/v1/dimensions/crm_keys', { body }), 403);
    bodyOf(await all.call('PUT', '/v1/dimensions/crm_keys', { body }), 422);
  });

  test('lists only its own, in full pages', async () => {
    const names = async (path) => (await some.list(path, { limit: 1 })).map(({ name }) => name);
    expect(await names('/v1/dimensions')).toEqual(['crm_lead', 'customer']);
    expect(await names('/v1/facts')).toEqual(['sales']);
    expect(await all.list('/v1/facts')).toHaveLength(2);
    expect((await some.graphql('{ dimensions { nodes { name } } facts { nodes { name } } }')).data).toEqual({
      dimensions: { nodes: [{ name: 'crm_lead' }, { name: 'customer' }] },
      facts: { nodes: [{ name: 'sales' }] },
    });
    expect(await some.get('/v1/caller')).toEqual({ role: 'admin', name: 'team', dimensions: ['customer', 'crm_*'] });
    expect(await all.get('/metrics')).toContain('dimension="payroll"');
    expect(await some.get('/metrics')).toContain('dimension="customer"');
    expect(await some.get('/metrics')).not.toContain('payroll');
  });

  test('has a schema of its own, in which references stop at its edge', async () => {
    const { data } = await some.graphql(getIntrospectionQuery());
    expect(validateSchema(buildClientSchema(data))).toEqual([]);
    expect(JSON.stringify(data)).not.toMatch(/payroll/i);
    expect(JSON.stringify(await some.graphql('{ payrol_versions { __typename } }'))).not.toContain('payroll');
    const follow = (name) => `{ it: ${name}_version(key: ["a"]) { references { v { key { id } } } } }`;
    const followed = { it: { references: { v: { key: { id: 'a' } } } } };
    expect((await some.graphql(follow('crm_lead'))).data).toEqual(followed);
    expect((await all.graphql(follow('customer'))).data).toEqual(followed);
    expect((await some.graphql(follow('customer'))).errors[0].extensions.code).toBe('invalid_request');
  });

  test.for(['payroll', 'absent'])('cannot name %s in a definition or a fact file', async (name) => {
    const body = { businessKey: [text('id')], attributes: [text('v', { references: name })] };
    for (const path of ['/v1/dimensions/crm_new', '/v1/dimensions/crm_lead'])
      bodyOf(await some.call('PUT', path, { body }), 403, 'forbidden');
    bodyOf(await some.call('PUT', '/v1/facts/sales', { body: fact('customer', name) }), 403, 'forbidden');
    for (const [put, it] of [
      ['putDimension', body],
      ['putFact', fact(name)],
    ]) {
      const answer = await some.graphql(`mutation ($it: JSON!) { ${put}(name: "crm_new", definition: $it) { name } }`, {
        it,
      });
      expect(answer.errors[0].extensions.code).toBe('forbidden');
    }
  });

  test('may keep a reference that a wider key made, and is not told who refers to its own', async () => {
    bodyOf(await some.call('PUT', customer.path, { body: customer.definition }), 200);
    const { detail } = bodyOf(await some.call('DELETE', customer.path, { query: { confirm: 'customer' } }), 409);
    expect(detail).toContain("crm_lead.v, 1 outside the key's dimensions");
    const erasure = await some.call('POST', `${customer.path}/erasures`, {
      body: { key: 'a', eraseKey: true },
      query: { dryRun: true },
    });
    expect(JSON.stringify(bodyOf(erasure, 200))).not.toContain('payroll');
  });

  test('is refused by every GraphQL operation on the others, and by none on its own', async () => {
    const schema = buildClientSchema((await some.graphql(getIntrospectionQuery())).data);
    const roots = { query: schema.getQueryType(), mutation: schema.getMutationType() };
    for (const [operation, root] of Object.entries(roots)) {
      const fields = Object.values(root.getFields()).filter(({ name }) => !/_|^(dimensions|facts)$/.test(name));
      expect(fields.length).toBeGreaterThan(10);
      for (const { name, args, type } of fields) {
        const codeFor = async ({ dimension, batch, fact }) => {
          const names = { dimension, batch, id: batch, name: /fact/i.test(name) ? fact : dimension };
          const given = args.filter(isRequiredArgument).map((arg) => {
            const isList = /^\[|JSON/.test(String(arg.type));
            return `${arg.name}: ${isList ? '[]' : `"${names[arg.name] ?? 'x'}"`}`;
          });
          const selection = isLeafType(getNamedType(type)) ? '' : '{ __typename }';
          return (await some.graphql(`${operation} { ${name}(${given.join()}) ${selection} }`)).errors?.[0].extensions
            .code;
        };
        expect(await codeFor(other), name).toBe('forbidden');
        expect(
          [undefined, 'invalid_request', 'invalid_definition', 'not_found', 'not_cancellable', 'sealed'],
          name,
        ).toContain(await codeFor(own));
      }
    }
  });

  test('is refused by every route on the others, and by none on its own', async () => {
    const { paths } = await service.get('/openapi.json');
    const routes = Object.entries(paths).flatMap(([path, all]) => Object.keys(all).map((method) => [method, path]));
    expect(routes.length).toBeGreaterThan(30);
    for (const [method, path] of routes) {
      const call = ({ dimension, batch, fact }) =>
        some.call(
          method,
          path
            .replace('dimensions/{name}', `dimensions/${dimension}`)
            .replace('batches/{id}', `batches/${batch}`)
            .replace('facts/{name}', `facts/${fact}`)
            .replace(/\{\w+\}/g, '1'),
        );
      const route = `${method} ${path}`;
      expect([401, 403, 500], route).not.toContain((await call(own)).status);
      const { status, body } = await call(other);
      if (path.includes('{')) expect([status, body.code], route).toEqual([403, 'forbidden']);
      if (path.includes('dimensions/{name}'))
        expect((await call({ dimension: 'absent' })).body.detail, route).toBe(body.detail.replace('payroll', 'absent'));
      else expect(JSON.stringify(body).replaceAll('"references":"payroll"', ''), route).not.toContain('payroll');
    }
  });
});

test('a route that says nothing of its subject is closed to such a key alone', async () => {
  const ask = async (reach) => {
    const request = {
      route: { path: '/v1/later/:name' },
      params: { name: 'a' },
      res: { locals: { caller: { reach } } },
    };
    return new ReachGuard().canActivate(new ExecutionContextHost([request], Object, () => {}));
  };
  await expect(ask(new Reach(['a']))).rejects.toMatchObject({ code: 'forbidden' });
  expect(await ask(Reach.ALL)).toBe(true);
});

test('a key is read with its dimensions, and a secret may look like them', () => {
  expect(parseApiKeys('write/nightly/customer+crm_*:s,read:a/b+c:d,read/bi:x/y:z')).toEqual([
    { role: 'write', name: 'nightly', dimensions: ['customer', 'crm_*'], secret: 's' },
    { role: 'read', name: 'read-1', secret: 'a/b+c:d' },
    { role: 'read', name: 'bi', secret: 'x/y:z' },
  ]);
  for (const dimensions of ['', 'a+', 'Customer', 'a.b', 'a|b', 'a/b'])
    expect(() => parseApiKeys(`read/bi/${dimensions}:s`), dimensions).toThrow('Entry 1');
});

test('a pattern matches whole names', () => {
  const reach = new Reach(['a', 'crm_*', '*_eu']);
  const names = ['a', 'ab', 'ba', 'crm', 'crm_', 'crm_x', 'xcrm_x', 'x_eu', 'x_eur', 'a\nb'];
  expect(names.filter((name) => reach.has(name))).toEqual(['a', 'crm_', 'crm_x', 'x_eu']);
});
