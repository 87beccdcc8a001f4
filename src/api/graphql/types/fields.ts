import type { Type } from '@nestjs/common';
import { ArgsType, Field, Float, Int } from '@nestjs/graphql';
import { propertiesOf, type Shape } from '../../../definition/shape/property.js';

export const OptionalText = (description?: string) => Field(() => String, { nullable: true, description });

export const OptionalFlag = (description?: string) => Field(() => Boolean, { nullable: true, description });

/** Choices are text, as in REST, since `null` is one of them and no enum may have that value. */
const SCALARS = { string: String, boolean: Boolean, integer: Int, number: Float, array: [String] };

/** A base class with an optional argument for each parameter of a REST route, but for those that are `omitted`. */
export function argumentsOf<T extends object>(shape: Shape<T>, omitted: (keyof T)[]): Type<object> {
  @ArgsType()
  class Arguments {}
  for (const [name, { schema, description, expected }] of propertiesOf(shape)) {
    if (omitted.includes(name as keyof T)) continue;
    const options = { nullable: true, description: schema.enum ? `${description} Give ${expected}.` : description };
    Field(() => SCALARS[schema.type as keyof typeof SCALARS], options)(Arguments.prototype, name);
  }
  return Arguments;
}
