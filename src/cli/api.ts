import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure, isSystemError, type Problem } from './failure.js';
import { startProgress } from './progress.js';
import { inert, note } from './terminal.js';
import type { Upload } from './upload.js';

export const DEFAULT_URL = 'http://127.0.0.1:3000';
export const DEFAULT_RETRIES = 6;
const LONGEST_WAIT_SECONDS = 30;
const PASSING_STATUSES = [502, 503, 504];
const PASSING_FAULTS = ['ECONNREFUSED', 'ECONNRESET', 'EPIPE', 'ETIMEDOUT', 'EAI_AGAIN', 'EHOSTUNREACH'];

export type Query = Record<string, string | boolean | string[] | undefined>;

export interface ApiRequest {
  method: string;
  path: string;
  query?: Query;
  headers?: Record<string, string>;
  body?: Upload | string;
  /** Whether it may be sent again when it is not known to have arrived. A GET or a PUT always may. */
  repeatable?: boolean;
}

/** A failure that may pass. */
class Setback extends Failure {
  retryAfter = 0;
  /** The service may have done the work all the same. */
  uncertain = true;
}

/** The service, over `node:http`, because `fetch` gives up on an answer that takes five minutes. */
export class Api {
  private readonly base: URL;
  private reached = false;

  constructor(private readonly settings: { url: string; key?: string; retries?: number }) {
    const base = URL.parse(settings.url.replace(/\/*$/, '/'));
    if (!base || !['http:', 'https:'].includes(base.protocol)) {
      throw new Failure({
        detail: `${JSON.stringify(settings.url)} is not the address of a service.`,
        hint: `Set DIMKEEPER_URL or --url to one such as ${DEFAULT_URL}.`,
      });
    }
    this.base = base;
  }

  /** The whole of a successful answer. */
  text(request: ApiRequest): Promise<string> {
    return this.persist(request, async () => text(await this.attempt(request)));
  }

  /** A successful answer whose body is still to be read. */
  stream(request: ApiRequest): Promise<IncomingMessage> {
    return this.persist(request, () => this.attempt(request));
  }

  private async persist<T>(request: ApiRequest, attempt: () => Promise<T>): Promise<T> {
    const repeatable = request.repeatable ?? ['GET', 'PUT'].includes(request.method);
    for (let failures = 0; ; failures++) {
      try {
        return await attempt();
      } catch (error) {
        const failure = isSystemError(error) ? this.connectionFailure(error) : error;
        // An address that has never answered is most likely wrong, and the user should hear so at once.
        const retries = this.settings.retries ?? (this.reached ? DEFAULT_RETRIES : 0);
        if (!(failure instanceof Setback) || failures >= retries || (failure.uncertain && !repeatable)) throw failure;
        const seconds = Math.min(Math.max(failure.retryAfter, 0.5 * 2 ** failures), LONGEST_WAIT_SECONDS);
        note(`${failure.message} Trying again in ${seconds} s.`);
        await sleep(seconds * 1000);
      }
    }
  }

  private async attempt(request: ApiRequest): Promise<IncomingMessage> {
    const { body } = request;
    const bar = typeof body === 'object' ? startProgress(inert(body.name), body.size) : undefined;
    try {
      const response = await this.exchange(request, (bytes) => bar?.increment(bytes));
      this.reached = true;
      if ((response.statusCode ?? 0) >= 300) throw await this.refusal(response);
      return response;
    } finally {
      bar?.stop();
    }
  }

  private exchange(request: ApiRequest, onSent: (bytes: number) => void): Promise<IncomingMessage> {
    const { method, body } = request;
    return new Promise((resolve, reject) => {
      const transport = this.base.protocol === 'https:' ? https : http;
      const outgoing = transport.request(this.urlOf(request), { method, headers: this.headersOf(request) });
      outgoing.on('response', resolve).on('error', reject);
      if (typeof body !== 'object') return void outgoing.end(body);

      const source = Readable.from(body.read(), { objectMode: false });
      source.on('error', (error) => outgoing.destroy(error)).pipe(outgoing);
      source.on('data', (chunk: Uint8Array) => onSent(chunk.length));
      outgoing.on('close', () => source.destroy());
      // A refusal can come before the body is through, and the rest of it is then of no use.
      outgoing.on('response', (response) => response.on('end', () => outgoing.writableEnded || outgoing.destroy()));
    });
  }

  private urlOf({ path, query = {} }: ApiRequest): URL {
    const url = new URL(`.${path}`, this.base);
    for (const [name, value] of Object.entries(query)) {
      for (const part of [value ?? []].flat()) url.searchParams.append(name, String(part));
    }
    return url;
  }

  private headersOf({ body, headers }: ApiRequest): Record<string, string> {
    return {
      accept: 'application/json',
      ...(this.settings.key && { authorization: `Bearer ${this.settings.key}` }),
      ...(typeof body === 'string' && { 'content-type': 'application/json' }),
      ...(typeof body === 'object' && { ...body.headers, 'content-length': String(body.size) }),
      ...headers,
    };
  }

  private async refusal(response: IncomingMessage): Promise<Failure> {
    const { statusCode = 0, statusMessage = '', headers } = response;
    const body = await text(response);
    const answer = headers['content-type']?.includes('problem+json') ? body : undefined;
    const problem: Problem = answer
      ? (JSON.parse(answer) as Problem)
      : {
          detail: `${this.base.origin} answered ${statusCode} ${statusMessage}.`,
          hint: `Check that DIMKEEPER_URL or --url is the address of Dimkeeper${headers.location ? `; this one leads to ${headers.location}` : ''}.`,
        };
    if (!PASSING_STATUSES.includes(statusCode)) return new Failure(problem, answer);
    const retryAfter = Number(headers['retry-after']) || 0;
    return Object.assign(new Setback(problem, answer), { retryAfter, uncertain: statusCode !== 503 });
  }

  private connectionFailure({ code = '', message }: NodeJS.ErrnoException): Failure {
    if (code === 'ECONNRESET' || code === 'EPIPE') {
      this.reached = true;
      return new Setback({
        detail: `The connection to ${this.base.origin} broke (${code}).`,
        hint: 'A change is made whole or not at all. See which with dimkeeper batches.',
      });
    }
    const problem = {
      detail: `Cannot reach the service at ${this.base.origin} (${message || code}).`,
      hint: 'Start it with dimkeeper serve, or set DIMKEEPER_URL or --url to its address.',
    };
    if (!PASSING_FAULTS.includes(code)) return new Failure(problem);
    return Object.assign(new Setback(problem), { uncertain: code !== 'ECONNREFUSED' });
  }
}
