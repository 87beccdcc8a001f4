import createFetchClient, { type Client, type ClientOptions } from 'openapi-fetch';
import { parseJson, stringifyJson } from '../values/json.js';
import { patientDispatcher } from './patient-dispatcher.js';
import { components, paths } from './schema.js';

export { ExactNumber } from '../values/json.js';
export type { FileBody } from './file-body.js';
export type { components, operations, paths } from './schema.js';

export type Schemas = components['schemas'];
export type DimkeeperClient = Client<paths>;

export interface DimkeeperOptions extends ClientOptions {
  /** A secret from the service's `DIMKEEPER_API_KEYS`. */
  apiKey?: string | undefined;
}

/** A client with a typed `GET`, `PUT`, `POST` and `DELETE` for each route. Each gives `{ data, error, response }`. */
export function createClient({ apiKey, ...options }: DimkeeperOptions = {}): DimkeeperClient {
  const defaults = { baseUrl: 'http://127.0.0.1:3000', bodySerializer, dispatcher: patientDispatcher as never };
  const client = createFetchClient<paths>({ ...defaults, ...options });
  client.use({
    onRequest({ request }) {
      if (apiKey) request.headers.set('authorization', `Bearer ${apiKey}`);
    },
    onResponse: ({ response, options }) => (options.parseAs === 'json' ? withExactJson(response) : undefined),
  });
  return client;
}

function bodySerializer(body: unknown): unknown {
  const isFile = typeof body === 'string' || body instanceof Blob || body instanceof Uint8Array;
  return isFile ? body : stringifyJson(body);
}

/** A `json` column may hold numbers that `JSON.parse` would round. They come as `ExactNumber`s. */
async function withExactJson(response: Response): Promise<Response | undefined> {
  if (!response.ok || !response.headers.get('content-type')?.startsWith('application/json')) return undefined;
  const bytes = await response.arrayBuffer();
  const exact = new Response(bytes, response);
  // Without a length, openapi-fetch would parse the text itself.
  exact.headers.set('content-length', String(bytes.byteLength));
  return Object.assign(exact, { json: async () => parseJson(await exact.text(), Infinity) });
}
