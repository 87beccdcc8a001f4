import {
  applyDecorators,
  type CanActivate,
  createParamDecorator,
  type ExecutionContext,
  SetMetadata,
} from '@nestjs/common';
import { ApiExtension } from '@nestjs/swagger';
import type { Request } from 'express';
import { type RoleName, ROLES } from '../../config/api-keys.js';
import { DimkeeperError } from '../../model/errors.js';
import { notesOf } from './request-notes.js';

const ACCESS = Symbol('who may call');
export type Access = RoleName | 'public';

/** The least role that may call a route or a resolver. One without it admits no one. */
export const Role = (access: Access): MethodDecorator =>
  applyDecorators(SetMetadata(ACCESS, access), ApiExtension('x-role', access));

/** The name of the API key that made the request: a string, or null where the service has no keys. */
export const Caller = createParamDecorator((_: unknown, context) => callerName(requestOf(context)));

export function callerName(request: Request): string | null {
  return notesOf(request).caller?.name ?? null;
}

/** For a role that depends on the request, as with `infer`. `action` is the subject of the refusal. */
export function requireRole(request: Request, role: RoleName, action = 'This'): void {
  const { caller } = notesOf(request);
  if (!caller) {
    throw new DimkeeperError('unauthorized', {
      detail: request.headers.authorization ? 'The API key is not known.' : 'The request has no API key.',
      hint: 'Send a secret from DIMKEEPER_API_KEYS, without its role, as "Authorization: Bearer <secret>".',
    });
  }
  if (ROLES.indexOf(caller.role) < ROLES.indexOf(role)) {
    throw new DimkeeperError('forbidden', {
      detail: `${action} needs the role ${role}, and the key has the role ${caller.role}.`,
      hint: `Use a key with the role ${ROLES.slice(ROLES.indexOf(role)).join(' or ')}.`,
    });
  }
}

/** A resolver has the request in its GraphQL context. */
export function requestOf(context: ExecutionContext): Request {
  return context.getType() === 'http' ? context.getArgByIndex(0) : context.getArgByIndex<{ req: Request }>(2).req;
}

export function accessOf(context: ExecutionContext): Access | undefined {
  return Reflect.getOwnMetadata(ACCESS, context.getHandler()) as Access | undefined;
}

export class AccessGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    const access = accessOf(context);
    if (access === undefined) {
      throw new DimkeeperError('forbidden', {
        detail: 'This operation is closed, since it names no role.',
        hint: 'Its handler needs @Role or @Operation.',
      });
    }
    if (access !== 'public') requireRole(requestOf(context), access);
    return true;
  }
}
