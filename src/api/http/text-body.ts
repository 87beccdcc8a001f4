import { createParamDecorator, Injectable, type PipeTransform } from '@nestjs/common';
import { ApiBody } from '@nestjs/swagger';
import type { Request } from 'express';
import { Limits } from '../../config/limits.js';
import { DEFINITION_MEDIA_TYPES, definitionFormat, parseDefinition } from '../../definition/parse-definition.js';
import type { Shape } from '../../definition/shape/property.js';
import { readShape } from '../../definition/shape/read-shape.js';
import { parseBody } from './json-body.js';
import { IN_BODY } from './read-request.js';
import { readText, type BodyText } from './read-text.js';

interface Unread {
  request: Request;
  mediaTypes: readonly string[];
}

@Injectable()
class TextPipe implements PipeTransform {
  constructor(private readonly limits: Limits) {}

  transform({ request, mediaTypes }: Unread): Promise<BodyText> {
    return readText(request, mediaTypes, this.limits);
  }
}

const UnreadBody = createParamDecorator((mediaTypes: readonly string[], context): Unread => ({
  request: context.switchToHttp().getRequest(),
  mediaTypes,
}));

/** The body as `read` gives it, described by `shape`. Another media type is 415. */
function TextBody(shape: Shape, mediaTypes: readonly string[], read: (body: BodyText) => unknown): ParameterDecorator {
  return (target, key, index) => {
    UnreadBody(mediaTypes, TextPipe, { transform: read })(target, key, index);
    ApiBody({ type: shape })(target, key!, Reflect.getOwnPropertyDescriptor(target, key!)!);
  };
}

/** A JSON body, checked against its shape. */
export function JsonBody(shape: Shape): ParameterDecorator {
  return TextBody(shape, ['application/json'], (body) => readShape(shape, parseBody(body), IN_BODY));
}

/** A definition in JSON or YAML. Its service checks it. */
export function DefinitionBody(shape: Shape): ParameterDecorator {
  return TextBody(shape, DEFINITION_MEDIA_TYPES, (body) =>
    parseDefinition(body.text, definitionFormat(body.mediaType)),
  );
}
