import { Field, Int, type ReturnTypeFuncValue } from '@nestjs/graphql';
import { ApiProperty, ApiPropertyOptional, type ApiPropertyOptions } from '@nestjs/swagger';
import { JsonScalar } from './json-scalar.js';

/** Declares a field of an answer to OpenAPI and, where its class is an `@ObjectType()`, to GraphQL. */
export function Shown({ optional, ...options }: ApiPropertyOptions & { optional?: true } = {}): PropertyDecorator {
  const type = graphqlType(options);
  const field = { description: options.description, nullable: options.nullable || optional };
  return (target, key) => {
    (optional ? ApiPropertyOptional : ApiProperty)(options)(target, key);
    (type ? Field(() => type, field) : Field(field))(target, key);
  };
}

/** Undefined where the property's own type says it. */
function graphqlType({ type, enum: choices }: ApiPropertyOptions): ReturnTypeFuncValue | undefined {
  if (choices) return String;
  if (type === 'integer') return Int;
  return type === 'object' ? JsonScalar : (type as ReturnTypeFuncValue | undefined);
}

export const Fields = (description?: string, nullable?: true) =>
  Shown({ type: 'object', additionalProperties: true, nullable, description });

export const BusinessKey = (nullable?: true) => Fields('The business key, by column.', nullable);

export const TextOrNull = (description?: string) => Shown({ type: String, nullable: true, description });

export const Count = (description?: string) => Shown({ type: 'integer', description });
