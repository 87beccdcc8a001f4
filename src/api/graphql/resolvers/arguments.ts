import { Args, ArgsType, Field } from '@nestjs/graphql';
import { readShape } from '../../../definition/shape/read-shape.js';
import { RevertQuery } from '../../dto/repair.dto.js';
import { IF_LAST_BATCH } from '../../dto/shared.dto.js';
import { IN_PARAMETERS } from '../../http/read-request.js';
import { PageArgs } from '../types/connection.js';

export type Key = (string | null)[];

export const KeyArg = () =>
  Args('key', { type: () => [String], nullable: 'items', description: "The business key's parts, in order." });

export const TextArg = (name: string, description?: string) =>
  Args(name, { type: () => String, nullable: true, description });

export const FlagArg = (name: string, description?: string) =>
  Args(name, { type: () => Boolean, nullable: true, description });

/** It is checked as the REST parameter is. */
export const IfLastBatchArg = () =>
  Args(
    'ifLastBatch',
    { type: () => String, nullable: true, description: IF_LAST_BATCH },
    { transform: (ifLastBatch: unknown) => readShape(RevertQuery, { ifLastBatch }, IN_PARAMETERS).ifLastBatch },
  );

/** What scans a whole dimension costs this much, so that one query cannot ask for it many times. */
export const SCAN_COST = 50_000;

/** What folds a member's whole log costs this much. */
export const FOLD_COST = 5000;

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
