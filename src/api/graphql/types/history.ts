import { Field, InputType, ObjectType } from '@nestjs/graphql';
import { RESOLVED_TO } from '../../dto/lookups.dto.js';
import { Difference, Version } from '../../dto/versions.dto.js';
import { JsonScalar } from '../../http/json-scalar.js';
import { connectionOf } from './connection.js';
import { OptionalText } from './fields.js';

export const VersionConnection = connectionOf(Version);

@ObjectType()
export class LookupResult {
  @Field({ description: 'found, inferred, deleted, early or missing.' }) status!: string;
  @OptionalText() surrogateKey!: string | null;
  @Field(() => Version, { nullable: true, description: 'Null where the key is the unknown member’s.' })
  version!: Version | null;
  @Field(() => JsonScalar, { nullable: true, description: RESOLVED_TO }) resolvedTo?: object;
  @Field({ description: 'Where in the restatement feed to repair this key from.' }) restatementCursor!: string;
}

@InputType()
export class LookupInput {
  @Field(() => [String], { nullable: 'items' }) key!: (string | null)[];
  @OptionalText('Without it, the current version is found.') at?: string | null;
}

export const DifferenceConnection = connectionOf(Difference);
