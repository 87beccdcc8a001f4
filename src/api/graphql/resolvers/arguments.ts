import { Args, ArgsType, Field } from '@nestjs/graphql';
import { invalidRequest } from '../../../model/errors.js';
import { quoted } from '../../../values/cells.js';
import { PageArgs } from '../types/connection.js';

export type Key = (string | null)[];

export const KeyArg = () =>
  Args('key', { type: () => [String], nullable: 'items', description: "The business key's parts, in order." });

export const TextArg = (name: string, description?: string) =>
  Args(name, { type: () => String, nullable: true, description });

export const FlagArg = (name: string, description?: string) =>
  Args(name, { type: () => Boolean, nullable: true, description });

export const OptionalFlag = (description?: string) => Field(() => Boolean, { nullable: true, description });

/** What scans a whole dimension costs this much, so that one query cannot ask for it many times. */
export const SCAN_COST = 50_000;

@ArgsType()
export class DimensionPageArgs extends PageArgs {
  @Field() dimension!: string;
}

@ArgsType()
export class BatchPageArgs extends PageArgs {
  @Field() batch!: string;
}

/** Null is the same as no argument. */
export function given<T extends object>(args: T): { [K in keyof T]: Exclude<T[K], null> } {
  return Object.fromEntries(Object.entries(args).filter(([, value]) => value != null)) as {
    [K in keyof T]: Exclude<T[K], null>;
  };
}

/** Choices are text, as in REST, since `null` is one of them and no enum may have that value. */
export function oneOf<T extends string>(
  name: string,
  value: string | null | undefined,
  choices: readonly T[],
): T | undefined {
  if (value == null || choices.includes(value as T)) return (value ?? undefined) as T | undefined;
  throw invalidRequest(`\`${name}\` is ${quoted(value)}.`, `Give one of ${choices.map(quoted).join(', ')}.`);
}
