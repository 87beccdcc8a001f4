import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { day, dimension, text } from '../support/dimension.js';
import { useService } from '../support/service.js';

const TEXTS = [
  '',
  ' ',
  '\0',
  "'; DROP TABLE x --",
  '"',
  '\\',
  '<b>',
  '%',
  '$1',
  '__proto__',
  'constructor',
  '\ud800',
  'é'.repeat(300),
  '-1',
  '0',
  '1',
  '1.5',
  '1e999',
  '9'.repeat(30),
  'NaN',
  'true',
  'null',
  '[]',
  '{}',
  '{"v":{}}',
  '{"v":"A"}',
  'a',
  'v',
  'id',
  day(2),
  '0000-00-00',
  '9999-12-31T23:59:59-23:00',
  '0001-01-01T00:00:00+14:00',
  '2024-02-30',
];
const odd = fc.oneof(
  fc.constantFrom(...TEXTS),
  fc.constantFrom(null, true, -1, 0, 1e21, 0.5, [], {}, [null], [[]], [{}]),
);

describe('requests made from the OpenAPI document', () => {
  const service = useService();

  /** Values that mostly have the shape of the schema, so that they get past the first check. */
  function near(schema, document, name, depth = 0) {
    const inner = (part) => near(part, document, name, depth + 1);
    if (depth > 7) return odd;
    if (schema.$ref) return inner(document.components.schemas[schema.$ref.split('/').pop()]);
    const choices = schema.oneOf ?? schema.anyOf ?? schema.allOf;
    let fitting = fc.constantFrom(name, 'id', 'v', 'a', ...TEXTS);
    if (choices) fitting = fc.oneof(...choices.map(inner));
    else if (schema.enum) fitting = fc.constantFrom(...schema.enum);
    else if (schema.type === 'boolean') fitting = fc.boolean();
    else if (schema.type === 'integer' || schema.type === 'number')
      fitting = fc.constantFrom(0, 1, 2, 2 ** 31, 2 ** 53);
    else if (schema.items) fitting = fc.array(inner(schema.items), { minLength: 1, maxLength: 2 });
    else if (schema.type === 'object')
      fitting = some(
        Object.entries(schema.properties ?? { id: {}, v: {} }).map(([key, part]) => [key, inner(part)]),
        schema.required,
      );
    return fc.oneof({ arbitrary: fitting, weight: 9 }, odd);
  }

  function some(entries, required = []) {
    const rarely = (value) =>
      fc.oneof({ arbitrary: fc.constant(undefined), weight: Math.ceil(entries.length / 2) }, value);
    return fc.record(
      Object.fromEntries(entries.map(([key, value]) => [key, required.includes(key) ? value : rarely(value)])),
    );
  }

  test('never get a 500', async () => {
    const document = await service.get('/openapi.json');
    const failures = [];
    for (const [path, methods] of Object.entries(document.paths)) {
      for (const [method, { parameters = [], requestBody }] of Object.entries(methods)) {
        const d = await dimension(service);
        const batch = await d.snapshot(1, { a: 'A' });
        await service.call('PUT', `/v1/facts/${d.name}`, {
          body: { lookups: [{ dimension: d.name, key: ['id'], at: 'v' }] },
        });
        const shaped = (schema) => near(schema, document, d.name);
        const asked = parameters.filter((parameter) => parameter.in === 'query');
        const segment = (right) =>
          fc.oneof({ arbitrary: fc.constant(right), weight: 6 }, fc.constantFrom(...TEXTS.filter(Boolean)));
        const requests = fc.record({
          name: segment(d.name),
          id: segment(batch.id),
          query: some(
            asked.map(({ name, schema }) => [name, shaped(schema)]),
            asked.filter(({ required }) => required).map(({ name }) => name),
          ),
          body: requestBody
            ? shaped((requestBody.content['application/json'] ?? Object.values(requestBody.content)[0]).schema)
            : fc.constant(undefined),
          type: fc.oneof(
            { arbitrary: fc.constant('application/json'), weight: 6 },
            fc.constantFrom('x', ...Object.keys(requestBody?.content ?? {})),
          ),
        });
        const numRuns = Number(process.env.PROPERTY_RUNS ?? (requestBody ? 120 : 30));
        for (const { name, id, ...options } of fc.sample(requests, {
          seed: Number(process.env.PROPERTY_SEED ?? 7),
          numRuns,
        })) {
          const url = path.replace(/\{(\w+)\}/g, (_, part) =>
            encodeURIComponent((part === 'name' ? name : id).toWellFormed()),
          );
          const { status } = await service.call(method, url, options);
          if (status >= 500) failures.push(`${method} ${url} ${JSON.stringify(options)}`);
        }
      }
    }
    expect(failures).toEqual([]);
  });
});

describe('limits', () => {
  const limits = {
    BODY_BYTES: 5000,
    JSON_BODY_BYTES: 3000,
    ROWS: 5,
    FIELD_LENGTH: 50,
    COLUMNS: 4,
    JSON_DEPTH: 6,
    LOOKUPS: 2,
  };
  const service = useService(
    Object.fromEntries(Object.entries(limits).map(([name, n]) => [`DIMKEEPER_MAX_${name}`, String(n)])),
  );

  test.for([
    ['bodyBytes', (d) => d.sendCsv('\n'.repeat(5001))],
    ['rows', (d) => d.sendCsv(`id,v\n${'a,A\n'.repeat(6)}`)],
    ['fieldLength', (d) => d.sendCsv(`id,v\na,${'A'.repeat(51)}`)],
    ['columns', (d) => d.sendCsv('id,v,a,b,c\n')],
    ['jsonDepth', (d) => d.send('[{"id":"a","v":[[[[[[[[]]]]]]]]}]')],
    ['lookups', (d) => service.call('POST', `${d.path}/lookup`, { body: { lookups: Array(3).fill({ key: 'a' }) } })],
    ['jsonBodyBytes', (d) => service.call('POST', `${d.path}/lookup`, { body: ' '.repeat(3001) })],
  ])('past %s the refusal names it', async ([limit, send]) => {
    const d = await dimension(service, { attributes: [text('v')] });
    expect(bodyOf(await send(d), 413, 'limit_exceeded').detail).toContain(limit);
    expect(await d.versions()).toEqual([]);
  });
});
