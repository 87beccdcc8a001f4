import type { ArgumentMetadata, PipeTransform, Type } from '@nestjs/common';
import { unknownName } from './invalid-request.js';
import { type QueryParameter, queryParametersOf, readQueryParameter } from './query-parameters.js';

type RawQuery = Record<string, string | string[] | undefined>;

/** Turns a query string into the class of its `@Query()` argument, and refuses whatever that class does not declare. */
export class QueryPipe implements PipeTransform {
  private readonly parameters = new Map<Type, Map<string, QueryParameter>>();

  transform(value: unknown, { type, metatype }: ArgumentMetadata): unknown {
    return type === 'query' ? this.read(value as RawQuery, metatype as Type<Record<string, unknown>>) : value;
  }

  private read(raw: RawQuery, Query: Type<Record<string, unknown>>): object {
    let parameters = this.parameters.get(Query);
    if (!parameters) this.parameters.set(Query, (parameters = queryParametersOf(Query)));
    for (const name in raw) if (!parameters.has(name)) throw unknownName('parameter', name, [...parameters.keys()]);
    const query = new Query();
    for (const [name, parameter] of parameters) {
      const value = readQueryParameter(name, parameter, raw[name]);
      if (value !== undefined) query[name] = value;
    }
    return query;
  }
}
