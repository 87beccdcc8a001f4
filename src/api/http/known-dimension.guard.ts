import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { Request } from 'express';
import { readDimension } from '../../persistence/catalogue/dimension-rows.js';
import { Database } from '../../persistence/database.js';
import { awaitsInvitation } from './expect-continue.js';

/** Answers 404 before a body is sent to a dimension that is not there. Other requests find out as they are served. */
@Injectable()
export class KnownDimensionGuard implements CanActivate {
  constructor(private readonly database: Database) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const request = context.switchToHttp().getRequest<Request<{ name: string }>>();
    if (context.getType() !== 'http' || !awaitsInvitation(request)) return true;
    // A trial is for one that is not.
    if (!/^\/v1\/dimensions\/[^/]+\/(?!trial\/?$)./i.test(request.path)) return true;
    return readDimension(this.database, request.params.name).then(() => true);
  }
}
