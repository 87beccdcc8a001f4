import {
  createParamDecorator,
  Injectable,
  UseInterceptors,
  type CallHandler,
  type ExecutionContext,
  type NestInterceptor,
  type PipeTransform,
  type Type,
} from '@nestjs/common';
import { ApiBody, type ApiBodyOptions, ApiConsumes } from '@nestjs/swagger';
import type { Request } from 'express';
import { finalize, type Observable } from 'rxjs';
import { Limits } from '../../config/limits.js';
import { discard } from '../../files/body-store.js';
import { BODY_TYPES } from '../../files/media-types.js';
import { spool, type SpoolOptions } from '../../files/spool.js';
import { spoolTrialForm, type TrialForm } from '../../files/trial-form.js';
import { BUNDLE_TYPES } from '../../model/file-names.js';
import type { SpooledBody } from '../../model/rows.js';
import { awaitsInvitation, inviteBody } from './expect-continue.js';

/**
 * Takes in the whole body. `foresee` makes the checks that need no body, and that the work will make in any case: it
 * runs only where the client waits to hear of them.
 */
export type ReceiveFile = (foresee?: () => unknown, wanted?: { digest: boolean }) => Promise<SpooledBody>;

/** As `ReceiveFile`, for the form of a trial. */
export type ReceiveTrial = (foresee: () => unknown) => Promise<TrialForm>;

/** It gives nothing where the body was refused. */
const spooling = new WeakMap<Request, Promise<SpooledBody | undefined>>();

/** `bodyOf` gives the part of what is read that is discarded once the handler is done. */
async function receive<T>(
  request: Request,
  foresee: (() => unknown) | undefined,
  read: (options: SpoolOptions) => Promise<T>,
  bodyOf: (received: T) => SpooledBody,
): Promise<T> {
  if (awaitsInvitation(request)) await foresee?.();
  const { headers } = request;
  const received = read({
    contentType: headers['content-type'],
    contentEncoding: headers['content-encoding'],
    contentLength: headers['content-length'],
    onReady: () => inviteBody(request),
  });
  const body = received.then(bodyOf, () => undefined);
  spooling.set(request, body);
  return received;
}

@Injectable()
class SpoolPipe implements PipeTransform {
  constructor(private readonly limits: Limits) {}

  transform(request: Request): ReceiveFile {
    return (foresee, wanted) => {
      const read = (options: SpoolOptions) => spool(request, { ...options, ...wanted }, this.limits);
      return receive(request, foresee, read, (body) => body);
    };
  }
}

@Injectable()
class TrialPipe implements PipeTransform {
  constructor(private readonly limits: Limits) {}

  transform(request: Request): ReceiveTrial {
    const read = (options: SpoolOptions) => spoolTrialForm(request, options, this.limits);
    return (foresee) => receive(request, foresee, read, ({ body }) => body);
  }
}

/** Waits for the handler and not for the response, since work goes on reading the file after its client has left. */
class DiscardInterceptor implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const request = context.switchToHttp().getRequest<Request>();
    const discardBody = () => void spooling.get(request)?.then((body) => body && discard(body));
    return next.handle().pipe(finalize(() => setImmediate(discardBody)));
  }
}

const RequestOf = createParamDecorator((_: unknown, context) => context.switchToHttp().getRequest<Request>());

const BINARY = { type: 'string', format: 'binary' };

/** A `ReceiveFile`. Its body lasts until the handler is done. */
export function FileBody(
  description = 'The rows, or a zip or form of part files, optionally with `Content-Encoding: gzip`.',
  required = true,
): ParameterDecorator {
  return Spooled(SpoolPipe, BODY_TYPES, { description, required, schema: BINARY });
}

/** A `ReceiveTrial`. Its file lasts until the handler is done. */
export function TrialBody(): ParameterDecorator {
  const properties = {
    definition: { type: 'string', description: 'The definition, as JSON.' },
    charset: { type: 'string', description: "The file's encoding. By default, UTF-8." },
    file: { ...BINARY, description: 'It comes last. Its name tells its format, which is otherwise CSV.' },
  };
  const schema = { type: 'object', required: ['definition', 'file'], properties };
  return Spooled(TrialPipe, [BUNDLE_TYPES.form], { schema });
}

function Spooled(pipe: Type<PipeTransform>, mediaTypes: string[], body: ApiBodyOptions): ParameterDecorator {
  return (target, key, index) => {
    RequestOf(pipe)(target, key, index);
    const method = [target, key!, Reflect.getOwnPropertyDescriptor(target, key!)!] as const;
    UseInterceptors(new DiscardInterceptor())(...method);
    ApiConsumes(...mediaTypes)(...method);
    ApiBody(body)(...method);
  };
}
