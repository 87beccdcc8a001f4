import { randomUUID } from 'node:crypto';
import type { Request, RequestHandler, Response } from 'express';
import { describeFault, type Log } from '../../monitoring/log.js';
import type { Metrics } from '../../monitoring/metrics.js';
import { forCaller } from '../../persistence/departure.js';
import { notesOf } from './request-notes.js';

const USABLE_ID = /^[\w.:=-]{1,128}$/;

/** Gives each request an id, and a line in the log. The line has its route and never its URL, which may hold a key. */
export function watchRequests(log: Log, metrics: Metrics): RequestHandler {
  return (request, response, next) => {
    const started = performance.now();
    const sent = request.headers['x-request-id'];
    const id = typeof sent === 'string' && USABLE_ID.test(sent) ? sent : randomUUID();
    response.setHeader('X-Request-Id', id).setHeader('X-Content-Type-Options', 'nosniff');
    response.on('close', () => {
      const millis = performance.now() - started;
      const route = String((request.route as { path: string | string[] } | undefined)?.path ?? 'other');
      // 499 is the usual mark of a client that left before its answer.
      const status = response.writableFinished ? response.statusCode : 499;
      const { caller, failure } = notesOf(request);
      const fault = failure && failure.status >= 500 ? failure : undefined;
      metrics.countRequest(request.method, route, status, millis / 1000);
      const level = fault ? 'error' : route.startsWith('/health') || route === '/metrics' ? 'debug' : 'info';
      const line = { requestId: id, method: request.method, route, status, ms: Math.round(millis * 10) / 10 };
      log.lines[level](
        { ...line, caller: caller?.name ?? undefined, code: failure?.code, error: fault && describeFault(fault) },
        'request',
      );
    });
    next();
  };
}

/** Hangs up on a client that stops sending its body or taking its answer. One that waits for a long load is left alone. */
export function dropStalledClients(seconds: number): RequestHandler {
  function onTimeout(this: Response): void {
    const request: Request = this.req;
    const stalled = this.headersSent || (!request.complete && request.readableLength === 0);
    if (stalled) request.socket.destroy();
  }
  return (_request, response, next) => {
    response.setTimeout(seconds * 1000, onTimeout);
    next();
  };
}

/** Lets long reads stop when their caller has gone. Lookups and probes have none, and are spared the cost. */
export const noticeDepartures: RequestHandler = (request, response, next) => {
  if (/^\/(health\/|metrics$|v1\/dimensions\/[^/]+\/lookup$)/.test(request.path)) return next();
  forCaller(new Promise((resolve) => response.on('close', () => resolve(!response.writableFinished))), next);
};
