import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import type { Shape } from '../../definition/shape/property.js';
import { readQuery } from './read-request.js';

/** Turns a query string into the class of its `@Query()` argument, and refuses whatever that class does not declare. */
export class QueryPipe implements PipeTransform {
  transform(value: unknown, { type, metatype }: ArgumentMetadata): unknown {
    return type === 'query' ? readQuery(metatype as Shape, value as object) : value;
  }
}
