import { Field, type FieldMiddleware, Int, ObjectType } from '@nestjs/graphql';
import { BEHIND } from '../../../facts/fact-shape.js';
import { Batch } from '../../dto/batch.dto.js';
import { Correction } from '../../dto/corrections.dto.js';
import { Revision } from '../../dto/dimensions.dto.js';
import { Erasure } from '../../dto/erasures.dto.js';
import { LAST_BATCH } from '../../dto/shared.dto.js';
import { JsonScalar } from '../../http/json-scalar.js';
import { connectionOf } from './connection.js';

@ObjectType({ isAbstract: true })
class Defined {
  @Field() name!: string;
  @Field(() => Int) revision!: number;
  @Field(() => JsonScalar) definition!: object;
}

@ObjectType()
export class Dimension extends Defined {
  @Field({ description: 'Whether no load has been applied for `source.expectEvery`.' }) overdue!: boolean;
}

@ObjectType()
export class DefinitionChange extends Defined {
  @Field({ description: 'created, changed or unchanged.' }) outcome!: string;
  @Field(() => [String]) ddl!: string[];
  @Field(() => [String], { description: 'How it differs from the definition before.' }) changes!: string[];
  @Field() sealed!: boolean;
  @Field(() => Batch, { nullable: true, description: 'The rebuild, where the change needed one.' }) batch?: Batch;
  @Field({ nullable: true, description: LAST_BATCH }) lastBatch?: string;
}

/** For a field that is given as a function, so that it is worked out only where it is selected. */
const called: FieldMiddleware = async (_, next) => ((await next()) as (() => unknown) | undefined)?.();

@ObjectType()
export class Fact {
  @Field() name!: string;
  @Field(() => JsonScalar) lookups!: object;
  @Field(() => [String]) drop!: string[];
  @Field(() => JsonScalar, { nullable: true }) table?: object;
  @Field({ nullable: true, description: 'When its table was last synced.' }) syncedAt?: string;
  @Field({ nullable: true, description: `Where it has a table: ${BEHIND}`, middleware: [called] }) behind?: boolean;
}

export const DimensionConnection = connectionOf(Dimension);
export const RevisionConnection = connectionOf(Revision);
export const FactConnection = connectionOf(Fact);
export const ErasureConnection = connectionOf(Erasure);
export const CorrectionConnection = connectionOf(Correction);
