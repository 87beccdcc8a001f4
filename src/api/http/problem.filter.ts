import { finished } from 'node:stream';
import { Catch, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { Response } from 'express';
import type { DimkeeperError } from '../../model/errors.js';
import { awaitsInvitation } from './expect-continue.js';
import { PROBLEM_TYPE, problemOf, toDimkeeperError } from './problem.js';
import { noteFailure } from './request-notes.js';

const RETRY_SECONDS = 2;

/** Notes what was thrown, and gives the answer its status and headers if it has none yet. */
export function beginProblem(response: Response, thrown: unknown): DimkeeperError {
  const error = toDimkeeperError(thrown);
  noteFailure(response.req, error);
  if (response.headersSent) return error;
  for (const header of ['Content-Disposition', 'Content-Length', 'Location']) response.removeHeader(header);
  if (error.code === 'unauthorized') response.setHeader('WWW-Authenticate', 'Bearer');
  if (error.code === 'unavailable') response.setHeader('Retry-After', RETRY_SECONDS);
  response.status(error.status);
  return error;
}

/** A reset, since to an HTTP/1.0 client, as many proxies are, an orderly close would mark the body as whole. */
function breakOff({ socket, writableEnded }: Response): void {
  if (!writableEnded && socket && !socket.destroyed) socket.resetAndDestroy();
}

/** A connection that is closed while its client still sends would break before the client had read why. */
function send(response: Response, problem: string): void {
  response.type(PROBLEM_TYPE);
  if (response.shouldKeepAlive || response.req.complete || awaitsInvitation(response.req))
    return void response.send(problem);
  response.setHeader('Content-Length', Buffer.byteLength(problem)).write(problem);
  finished(response.req.resume(), () => response.end());
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(thrown: unknown, host: ArgumentsHost): void {
    // GraphQL reports errors in its own way.
    if (host.getType() !== 'http') throw thrown;
    const response = host.switchToHttp().getResponse<Response>();
    const error = beginProblem(response, thrown);
    if (response.headersSent) breakOff(response);
    else send(response, JSON.stringify(problemOf(error)));
  }
}
