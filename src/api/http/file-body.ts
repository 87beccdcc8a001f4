import {
  createParamDecorator,
  Injectable,
  UseInterceptors,
  type CallHandler,
  type ExecutionContext,
  type NestInterceptor,
  type PipeTransform,
} from '@nestjs/common';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import type { Request } from 'express';
import { finalize, type Observable } from 'rxjs';
import { Limits } from '../../config/limits.js';
import { discard } from '../../files/body-store.js';
import { BODY_TYPES } from '../../files/media-types.js';
import { spool } from '../../files/spool.js';
import type { SpooledBody } from '../../model/rows.js';
import { awaitsInvitation, inviteBody } from './expect-continue.js';

/**
 * Takes in the whole body. `foresee` makes the checks that need no body, and that the work will make in any case: it
 * runs only where the client waits to hear of them.
 */
export type ReceiveFile = (foresee?: () => unknown, wanted?: { digest: boolean }) => Promise<SpooledBody>;

const spooling = new WeakMap<Request, Promise<SpooledBody>>();

@Injectable()
class SpoolPipe implements PipeTransform {
  constructor(private readonly limits: Limits) {}

  transform(request: Request): ReceiveFile {
    return async (foresee, wanted) => {
      if (awaitsInvitation(request)) await foresee?.();
      return this.receive(request, wanted?.digest);
    };
  }

  private receive(request: Request, digest = false): Promise<SpooledBody> {
    const { headers } = request;
    const options = {
      contentType: headers['content-type'],
      contentEncoding: headers['content-encoding'],
      contentLength: headers['content-length'],
      digest,
      onReady: () => inviteBody(request),
    };
    const body = spool(request, options, this.limits);
    spooling.set(request, body);
    return body;
  }
}

/** Waits for the handler and not for the response, since work goes on reading the file after its client has left. */
class DiscardInterceptor implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const request = context.switchToHttp().getRequest<Request>();
    const discardBody = () => void spooling.get(request)?.then(discard, () => undefined);
    return next.handle().pipe(finalize(() => setImmediate(discardBody)));
  }
}

const RequestOf = createParamDecorator((_: unknown, context) => context.switchToHttp().getRequest<Request>());

/** A `ReceiveFile`. Its body lasts until the handler is done. */
export function FileBody(
  description = 'The rows, or a zip or form of part files, optionally with `Content-Encoding: gzip`.',
  required = true,
): ParameterDecorator {
  return (target, key, index) => {
    RequestOf(SpoolPipe)(target, key, index);
    const method = [target, key!, Reflect.getOwnPropertyDescriptor(target, key!)!] as const;
    UseInterceptors(new DiscardInterceptor())(...method);
    ApiConsumes(...BODY_TYPES)(...method);
    ApiBody({ description, required, schema: { type: 'string', format: 'binary' } })(...method);
  };
}
