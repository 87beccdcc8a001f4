import { Args, ArgsType, Field, InputType, Mutation, Query, Resolver } from '@nestjs/graphql';
import { MergesService } from '../../../repair/merges.service.js';
import { Batch } from '../../dto/batch.dto.js';
import { StandingMerge } from '../../dto/merges.dto.js';
import { Caller, Role } from '../../http/access.js';
import { connection, connectionOf, pageRequest } from '../types/connection.js';
import { OptionalFlag, OptionalText } from '../types/fields.js';
import { DimensionPageArgs, FlagArg, given, IfLastBatchArg, type Key, TextArg } from './arguments.js';

const KeyField = (description: string) => Field(() => [String], { nullable: 'items', description });

@InputType()
class NewMerge {
  @KeyField("The parts of the merged member's business key, in order.") key!: Key;
  @KeyField("Those of the survivor's.") into!: Key;
  @OptionalText('From this date or time on, `key` has no versions. By default, the start of time.') at?: string | null;
  @OptionalFlag('Before `at`, `into` has no versions, and its lookups give those of `key`.') rename?: boolean | null;
}

@ArgsType()
class MergesArgs extends DimensionPageArgs {
  @Field(() => [String], { nullable: 'itemsAndList', description: 'Only those that name this member.' })
  key?: Key | null;
}

const MergeConnection = connectionOf(StandingMerge);

@Resolver()
export class MergesResolver {
  constructor(private readonly merger: MergesService) {}

  @Mutation(() => Batch, { description: 'Merge members, or follow keys that have changed, all as one batch.' })
  @Role('write')
  merge(
    @Args('dimension') dimension: string,
    @Args('merges', { type: () => [NewMerge] }) merges: NewMerge[],
    @Caller() sentBy: string | null,
    @FlagArg('dryRun') dryRun?: boolean | null,
    @TextArg('label') label?: string | null,
    @IfLastBatchArg() ifLastBatch?: string,
  ) {
    const sent = merges.map((merge) => ({ rename: false, ...given(merge) }));
    return this.merger.merge(dimension, sent, { ...given({ dryRun, label }), ifLastBatch, sentBy });
  }

  @Query(() => MergeConnection, { description: 'The merges that stand, oldest first.' })
  @Role('read')
  async merges(@Args() args: MergesArgs) {
    return connection(args, await this.merger.list(args.dimension, args.key ?? undefined, pageRequest(args)));
  }
}
