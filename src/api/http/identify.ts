import { hash, timingSafeEqual } from 'node:crypto';
import type { Request, RequestHandler } from 'express';
import type { ApiKey } from '../../config/api-keys.js';
import { isLoopback } from '../../config/loopback.js';
import { DimkeeperError } from '../../model/errors.js';
import { Reach } from '../../model/reach.js';
import { notesOf, type Identity } from './request-notes.js';

const LOCAL_USER: Identity = { role: 'admin', name: null, reach: Reach.ALL };

/** Notes who is calling. Whether they may is for each operation to say. */
export function identifyCaller(keys: readonly ApiKey[]): RequestHandler {
  const identify = keys.length > 0 ? keyHolder(keys) : localUser;
  return (request, _response, next) => {
    notesOf(request).caller = identify(request);
    next();
  };
}

/** Digests have one length, and every key is tried, so the time taken says nothing of any secret. */
function keyHolder(keys: readonly ApiKey[]): (request: Request) => Identity | undefined {
  const digest = (secret: string) => hash('sha256', secret, 'buffer');
  const known = keys.map(({ role, name, dimensions, secret }) => ({
    identity: { role, name, reach: new Reach(dimensions ?? null) },
    digest: digest(secret),
  }));
  return ({ headers }) => {
    const secret = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
    if (secret === undefined) return undefined;
    const sent = digest(secret);
    return known.filter((key) => timingSafeEqual(key.digest, sent))[0]?.identity;
  };
}

/** Any web page can send to loopback: by a name of its own that resolves there, or from another origin. */
function localUser({ headers: { host = 'localhost', origin } }: Request): Identity {
  if (!isLoopback(host.replace(/:\d*$/, ''))) throw foreign('Host');
  if (origin !== undefined && !isOriginOf(origin, host)) throw foreign('Origin');
  return LOCAL_USER;
}

function isOriginOf(origin: string, host: string): boolean {
  return /^https?:\/\/(.*)$/.exec(origin)?.[1] === host.toLowerCase();
}

function foreign(header: string): DimkeeperError {
  return new DimkeeperError('forbidden', {
    detail: `The request's ${header} is foreign, and without API keys the service answers only its own machine and pages.`,
    hint: 'Call it as localhost or 127.0.0.1, or set DIMKEEPER_API_KEYS and send a key.',
  });
}
