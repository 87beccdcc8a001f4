import { Field, Int, ObjectType } from '@nestjs/graphql';
import { JsonField, OptionalText } from '../../http/json-scalar.js';
import { connectionOf } from './connection.js';

@ObjectType()
export class Dimension {
  @Field() name!: string;
  @Field(() => Int) revision!: number;
  @JsonField() definition!: object;
}

@ObjectType()
export class DefinitionChange extends Dimension {
  @Field({ description: 'created, changed or unchanged.' }) outcome!: string;
  @Field(() => [String]) ddl!: string[];
  @Field(() => [String], { description: 'How it differs from the definition before.' }) changes!: string[];
  @Field() sealed!: boolean;
}

@ObjectType()
class Revision {
  @Field(() => Int) revision!: number;
  @Field() sealed!: boolean;
  @Field() createdAt!: string;
  @JsonField() definition!: object;
}

@ObjectType()
export class Fact {
  @Field() name!: string;
  @JsonField() lookups!: object;
  @Field(() => [String]) drop!: string[];
}

@ObjectType()
export class Seal {
  @Field() dimension!: string;
  @Field(() => Int) members!: number;
  @OptionalText('The last batch that can no longer be reverted.') sealedThrough!: string | null;
}

@ObjectType()
export class Erasure {
  @OptionalText('Null for a dry run.') id!: string | null;
  @JsonField(true) key!: object | null;
  @Field() eraseKey!: boolean;
  @Field(() => [String]) attributes!: string[];
  @Field(() => Int) versions!: number;
  @OptionalText() erasedBy!: string | null;
  @Field() erasedAt!: string;
}

@ObjectType()
class TableProblem {
  @Field() code!: string;
  @JsonField(true) key!: object | null;
  @OptionalText() surrogateKey!: string | null;
  @Field() message!: string;
  @Field() hint!: string;
}

@ObjectType()
export class Verdict {
  @Field() ok!: boolean;
  @Field(() => [TableProblem]) problems!: TableProblem[];
}

export const DimensionConnection = connectionOf(Dimension);
export const RevisionConnection = connectionOf(Revision);
export const FactConnection = connectionOf(Fact);
export const ErasureConnection = connectionOf(Erasure);
