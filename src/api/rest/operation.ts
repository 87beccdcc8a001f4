import { applyDecorators, HttpCode, type Type } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { Role, type Access } from '../http/access.js';

/**
 * Who may call a route, and what OpenAPI says of it. `answer` is the type of a 200, or null for a 204. A route that
 * answers in another way leaves it out, and describes that itself.
 */
export function Operation(role: Access, operationId: string, summary: string, answer?: Type | null): MethodDecorator {
  const status = answer ? 200 : 204;
  const answering = answer === undefined ? [] : [HttpCode(status), ApiResponse({ status, type: answer ?? undefined })];
  return applyDecorators(Role(role), ApiOperation({ operationId, summary }), ...answering);
}
