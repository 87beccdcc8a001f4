import { Field, InputType, Int, ObjectType } from '@nestjs/graphql';
import { JsonField, OptionalText } from '../../http/json-scalar.js';
import { connectionOf } from './connection.js';

@ObjectType({ description: 'A member over an interval.' })
export class Version {
  @Field() surrogateKey!: string;
  @JsonField() key!: object;
  @Field(() => Int, { nullable: true, description: 'Null where it is retired.' }) version!: number | null;
  @Field({ description: 'Included.' }) validFrom!: string;
  @OptionalText('Excluded. Null is an open end.') validTo!: string | null;
  @Field() current!: boolean;
  @Field() deleted!: boolean;
  @Field() inferred!: boolean;
  @Field() retired!: boolean;
  @JsonField() attributes!: object;
  @OptionalText('Where the table has the column.') durableKey?: string | null;
  @OptionalText('Where the table has the column.') previousKey?: string | null;
  @OptionalText('Where the table has the column.') nextKey?: string | null;
}

export const VersionConnection = connectionOf(Version);

@ObjectType()
export class LookupResult {
  @Field({ description: 'found, inferred, deleted, early or missing.' }) status!: string;
  @OptionalText() surrogateKey!: string | null;
  @Field(() => Version, { nullable: true, description: 'Null where the key is the unknown member’s.' })
  version!: Version | null;
  @Field({ description: 'Where in the restatement feed to repair this key from.' }) restatementCursor!: string;
}

@InputType()
export class LookupInput {
  @Field(() => [String], { nullable: 'items' }) key!: (string | null)[];
  @OptionalText('Without it, the current version is found.') at?: string | null;
}

@ObjectType()
export class Difference {
  @JsonField() key!: object;
  @Field({ description: 'added, removed or changed.' }) change!: string;
  @Field(() => Version, { nullable: true }) before!: Version | null;
  @Field(() => Version, { nullable: true }) after!: Version | null;
}

export const DifferenceConnection = connectionOf(Difference);
