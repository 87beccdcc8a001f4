import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import type { Request } from 'express';
import { readQuery } from './read-request.js';

/** Refuses parameters on a route of the API that takes none, so that `dryRun=true` is never ignored. */
export class NoQueryGuard implements CanActivate {
  private readonly takesQuery = new Map<unknown, boolean>();

  canActivate(context: ExecutionContext): boolean {
    const handler = context.getHandler();
    if (context.getType() !== 'http' || this.takesQuery.get(handler)) return true;
    const args = (Reflect.getMetadata(ROUTE_ARGS_METADATA, context.getClass(), handler.name) ?? {}) as object;
    const takesQuery = Object.keys(args).some((key) => key.startsWith(`${RouteParamtypes.QUERY}:`));
    this.takesQuery.set(handler, takesQuery);
    const request = context.switchToHttp().getRequest<Request>();
    // Probes and scrapers add parameters of their own to the routes outside the API.
    if (!takesQuery && /^\/v1\//i.test(request.path)) readQuery(Object, request.query);
    return true;
  }
}
