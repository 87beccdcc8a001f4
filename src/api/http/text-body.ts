import { createParamDecorator, Injectable, type PipeTransform } from '@nestjs/common';
import type { Request } from 'express';
import { Limits } from '../../config/limits.js';
import { type BodyText, readText } from './read-text.js';

interface Unread {
  request: Request;
  mediaTypes: string[];
}

@Injectable()
class TextPipe implements PipeTransform {
  constructor(private readonly limits: Limits) {}

  transform({ request, mediaTypes }: Unread): Promise<BodyText> {
    return readText(request, mediaTypes, this.limits);
  }
}

const UnreadBody = createParamDecorator((mediaTypes: string[], context): Unread => ({
  request: context.switchToHttp().getRequest(),
  mediaTypes,
}));

/** The body as a `BodyText`. Another media type is 415. Describe it with `@ApiBody`. */
export function TextBody(...mediaTypes: string[]): ParameterDecorator {
  return UnreadBody(mediaTypes, TextPipe);
}
