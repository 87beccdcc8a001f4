import { Field, Int, ObjectType } from '@nestjs/graphql';
import { JsonField, OptionalText } from '../../http/json-scalar.js';
import { connectionOf } from './connection.js';

const Count = () => Field(() => Int);

@ObjectType()
class RowCounts {
  @Count() received!: number;
  @Count() rejected!: number;
  @Count() duplicate!: number;
  @Count() late!: number;
  @Count() corrected!: number;
}

@ObjectType()
class MemberCounts {
  @Count() new!: number;
  @Count() deleted!: number;
  @Count() versioned!: number;
  @Count() overwritten!: number;
  @Count() unchanged!: number;
}

@ObjectType()
class VersionCounts {
  @Count() inserted!: number;
  @Count() updated!: number;
  @Count() retired!: number;
}

@ObjectType()
class Warning {
  @Field() code!: string;
  @Field() message!: string;
}

@ObjectType()
class BatchError {
  @Field() code!: string;
  @Field() detail!: string;
  @Field() hint!: string;
}

@ObjectType()
class Progress {
  @Field() phase!: string;
  @Count() rows!: number;
}

@ObjectType({ description: 'What a batch did to one row of the table.' })
class Change {
  @Field({ description: 'insert, update or retire.' }) op!: string;
  @OptionalText() surrogateKey!: string | null;
  @JsonField() key!: object;
  @JsonField(true) changed?: object;
}

@ObjectType()
export class Batch {
  @OptionalText('Null for a dry run.') id!: string | null;
  @Field() dimension!: string;
  @Field() status!: string;
  @Field() mode!: string;
  @Field() asOf!: string;
  @Field() acceptedAt!: string;
  @OptionalText() label!: string | null;
  @JsonField(true) scope!: object | null;
  @OptionalText('The name of the API key that sent it.') sentBy!: string | null;
  @OptionalText('For a revert, the batch that it undid.') reverts!: string | null;
  @Field() rows!: RowCounts;
  @Field() members!: MemberCounts;
  @Field() versions!: VersionCounts;
  @Field(() => [Warning]) warnings!: Warning[];
  @Field(() => BatchError, { nullable: true }) error!: BatchError | null;
  @Field(() => Progress, { nullable: true }) progress!: Progress | null;
  @Field(() => [Change], { nullable: true, description: 'The first changes of a dry run.' }) sample?: Change[];
}

@ObjectType()
class Reject {
  @Count() row!: number;
  @Field(() => Int, { nullable: true }) line?: number;
  @OptionalText() column!: string | null;
  @Field() code!: string;
  @Field() message!: string;
}

@ObjectType({
  description: 'In this interval lookups found the old key before the batch, and find the new one after it.',
})
class Restatement {
  @Field() batch!: string;
  @JsonField() key!: object;
  @Field() from!: string;
  @OptionalText() to!: string | null;
  @Field() oldSurrogateKey!: string;
  @OptionalText() newSurrogateKey!: string | null;
}

export const BatchConnection = connectionOf(Batch);
export const RejectConnection = connectionOf(Reject);
export const ChangeConnection = connectionOf(Change);
export const RestatementConnection = connectionOf(Restatement);

@ObjectType()
export class RestatementFeed extends RestatementConnection {
  @Field({ description: 'Pass it as `after` to go on, now or later.' }) cursor!: string;
}
