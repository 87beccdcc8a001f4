import supertest from 'supertest';
import { expect } from 'vitest';

/** The body of an answer that must have this status and, for a problem, this code. */
export function bodyOf(response, status, code?) {
  expect(response.status, JSON.stringify(response.body)?.slice(0, 600)).toBe(status);
  if (code) expect(response.body.code).toBe(code);
  return response.body;
}

function collect(response, done) {
  const chunks = [];
  response.on('data', (chunk) => chunks.push(chunk));
  response.on('end', () => done(null, Buffer.concat(chunks)));
}

/** Calls the service at `url`, with the API key `key` if there is one. */
export class Client {
  url;
  key;

  constructor(url?, key?) {
    Object.assign(this, { url, key });
  }

  as(key) {
    return new Client(this.url, key);
  }

  /** A `body` that is not text or bytes is sent as JSON. The answer's is parsed JSON, or else text; `bytes` is raw. */
  async call(method, path, { query = {}, body = undefined, type = 'application/json', headers = {} } = {}) {
    const pairs = Object.entries(query).flatMap(([name, value]) => [value].flat().map((part) => [name, part]));
    const search = new URLSearchParams(pairs.filter(([, part]) => part !== undefined)).toString();
    const request = supertest(this.url)[method.toLowerCase()](search ? `${path}?${search}` : path);
    if (this.key) request.auth(this.key, { type: 'bearer' });
    if (body !== undefined) {
      const content = typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body);
      request.set('content-type', type).serialize((same) => same);
      request.send(Buffer.from(content));
    }
    const response = await request.set(headers).buffer().parse(collect);
    const bytes = Buffer.isBuffer(response.body) ? response.body : Buffer.alloc(0);
    const isJson = bytes.length > 0 && /[/+]json$/.test(response.type);
    return {
      status: response.status,
      headers: response.headers,
      bytes,
      body: isJson ? JSON.parse(bytes) : String(bytes),
    };
  }

  async get(path, query?) {
    return bodyOf(await this.call('GET', path, { query }), 200);
  }

  /** The items of every page. */
  async list(path, query = {}) {
    const items = [];
    for (let page = { next: query.after }; page.next !== null;) {
      page = await this.get(path, { limit: 1000, ...query, after: page.next });
      items.push(...page.items);
    }
    return items;
  }

  /** The answer's `{ data, errors }`. */
  async graphql(query, variables?) {
    return (await this.call('POST', '/graphql', { body: { query, variables } })).body;
  }
}
