import { Args, ArgsType, Field, Mutation, Query, Resolver } from '@nestjs/graphql';
import { CorrectionsService } from '../../../history/corrections.service.js';
import type { Reach } from '../../../model/reach.js';
import { ErasuresService } from '../../../repair/erasures.service.js';
import { RevertsService } from '../../../repair/reverts.service.js';
import { SealsService } from '../../../repair/seals.service.js';
import { VerifyService } from '../../../repair/verify.service.js';
import { Batch } from '../../dto/batch.dto.js';
import { Erasure } from '../../dto/erasures.dto.js';
import { Seal, SEAL_BEFORE, Verdict } from '../../dto/repair.dto.js';
import { Caller, Role } from '../../http/access.js';
import { About, CallerReach } from '../../http/reach.guard.js';
import { CorrectionConnection, ErasureConnection } from '../types/catalogue.js';
import { connection, pageRequest } from '../types/connection.js';
import {
  DimensionPageArgs,
  FlagArg,
  given,
  IfLastBatchArg,
  KeyArg,
  SCAN_COST,
  TextArg,
  type Key,
} from './arguments.js';

@ArgsType()
class CorrectionsArgs extends DimensionPageArgs {
  @Field(() => [String], { nullable: 'itemsAndList', description: "Only this member's." }) key?: Key | null;
}

@Resolver()
export class RepairResolver {
  constructor(
    private readonly reverts: RevertsService,
    private readonly seals: SealsService,
    private readonly eraser: ErasuresService,
    private readonly verifier: VerifyService,
    private readonly corrected: CorrectionsService,
  ) {}

  @Mutation(() => Batch, { description: 'Undo any standing batch. The revert is a batch of its own.' })
  @Role('admin')
  @About('batch', 'id')
  revertBatch(
    @Args('id') id: string,
    @Caller() sentBy: string | null,
    @FlagArg('dryRun') dryRun?: boolean | null,
    @TextArg('label') label?: string | null,
    @IfLastBatchArg() ifLastBatch?: string,
  ) {
    return this.reverts.revert(id, { ...given({ dryRun, label }), ifLastBatch, sentBy });
  }

  @Mutation(() => Seal, { description: 'Freeze the history, and free what only undo needed.' })
  @Role('admin')
  sealDimension(
    @Args('dimension') dimension: string,
    @FlagArg('dryRun') dryRun?: boolean | null,
    @TextArg('before', SEAL_BEFORE) before?: string | null,
  ) {
    return this.seals.seal(dimension, given({ dryRun, before }));
  }

  @Mutation(() => Batch, { description: 'Open the sealed history to late rows, corrections and rebuilds.' })
  @Role('admin')
  unsealDimension(
    @Args('dimension') dimension: string,
    @Caller() sentBy: string | null,
    @FlagArg('dryRun') dryRun?: boolean | null,
    @TextArg('label') label?: string | null,
    @IfLastBatchArg() ifLastBatch?: string,
  ) {
    return this.seals.unseal(dimension, { ...given({ dryRun, label }), ifLastBatch, sentBy });
  }

  @Mutation(() => Erasure, { description: "Erase a member's values from every table that holds them." })
  @Role('admin')
  eraseMember(
    @Args('dimension') dimension: string,
    @KeyArg() key: Key,
    @Caller() erasedBy: string | null,
    @CallerReach() reach: Reach,
    @FlagArg('eraseKey') eraseKey?: boolean | null,
    @Args('attributes', { type: () => [String], nullable: true }) attributes?: string[] | null,
    @FlagArg('dryRun') dryRun?: boolean | null,
  ) {
    return this.eraser.erase(dimension, { key, ...given({ eraseKey, attributes }) }, erasedBy, reach, dryRun ?? false);
  }

  @Mutation(() => Boolean, { description: 'Let later rows give an erased member values again.' })
  @Role('admin')
  async liftErasure(@Args('dimension') dimension: string, @Args('id') id: string) {
    await this.eraser.lift(dimension, id);
    return true;
  }

  @Query(() => ErasureConnection, { description: 'The erasures that are in force, oldest first.' })
  @Role('read')
  async erasures(@Args() args: DimensionPageArgs) {
    return connection(args, await this.eraser.list(args.dimension, pageRequest(args)));
  }

  @Query(() => CorrectionConnection, { description: 'The corrections that stand, oldest batch first.' })
  @Role('read')
  async corrections(@Args() args: CorrectionsArgs) {
    return connection(args, await this.corrected.list(args.dimension, args.key ?? undefined, pageRequest(args)));
  }

  @Query(() => Verdict, { description: 'Check the table against every rule of history.', complexity: SCAN_COST })
  @Role('read')
  verify(@Args('dimension') dimension: string) {
    return this.verifier.verify(dimension);
  }
}
