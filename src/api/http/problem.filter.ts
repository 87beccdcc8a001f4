import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import type { Response } from 'express';
import { PROBLEM_TYPE, problemOf, toDimkeeperError } from './problem.js';
import { noteFailure } from './request-notes.js';

const RETRY_SECONDS = 2;

/** Answers with the problem document for anything that was thrown. */
export function sendProblem(response: Response, thrown: unknown): void {
  const error = toDimkeeperError(thrown);
  noteFailure(response.req, error);
  if (response.headersSent) return breakOff(response);
  response.removeHeader('Content-Disposition');
  if (error.code === 'unauthorized') response.setHeader('WWW-Authenticate', 'Bearer');
  if (error.code === 'unavailable') response.setHeader('Retry-After', RETRY_SECONDS);
  response.status(error.status).type(PROBLEM_TYPE).json(problemOf(error));
}

/** A reset, since to an HTTP/1.0 client, as many proxies are, an orderly close would mark the body as whole. */
function breakOff({ socket, writableEnded }: Response): void {
  if (!writableEnded && socket && !socket.destroyed) socket.resetAndDestroy();
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(thrown: unknown, host: ArgumentsHost): void {
    // GraphQL reports errors in its own way.
    if (host.getType() !== 'http') throw thrown;
    sendProblem(host.switchToHttp().getResponse(), thrown);
  }
}
