import { Args, ArgsType, Field, Mutation, Query, Resolver } from '@nestjs/graphql';
import { readShape } from '../../../definition/shape/read-shape.js';
import { MEDIA_TYPES } from '../../../files/media-types.js';
import { bodyOf } from '../../../files/spool.js';
import { FeedsService } from '../../../history/feeds.service.js';
import { BatchesService } from '../../../loads/batches.service.js';
import { LoadsService } from '../../../loads/loads.service.js';
import { stringifyJson } from '../../../values/json.js';
import { Batch } from '../../dto/batch.dto.js';
import { BatchListQuery, LoadQuery } from '../../dto/load-query.dto.js';
import { Caller, Role } from '../../http/access.js';
import { JsonScalar } from '../../http/json-scalar.js';
import { About } from '../../http/reach.guard.js';
import { IN_PARAMETERS } from '../../http/read-request.js';
import {
  BatchConnection,
  ChangeConnection,
  RejectConnection,
  RestatementConnection,
  RestatementFeed,
} from '../types/batches.js';
import { connection, pageRequest } from '../types/connection.js';
import { argumentsOf, OptionalFlag, OptionalText } from '../types/fields.js';
import { BatchPageArgs, DimensionPageArgs, given } from './arguments.js';

@ArgsType()
class LoadArgs extends argumentsOf(LoadQuery, [
  'label',
  'scope',
  'delimiter',
  'quote',
  'escape',
  'fields',
  'sheet',
  'raw',
  'return',
  'include',
  'drop',
]) {
  @Field() dimension!: string;
  @Field(() => [JsonScalar], { nullable: 'items', description: 'An object for each row.' }) rows!: unknown[];
  @OptionalText() label?: string | null;
  @Field(() => JsonScalar, { nullable: true }) scope?: unknown;
  @OptionalText('Makes a retry safe for a week.') idempotencyKey?: string | null;
  @OptionalFlag('Answer once the batch is queued.') background?: boolean | null;
}

@ArgsType()
class BatchListArgs extends DimensionPageArgs {
  @OptionalText() label?: string | null;
  @OptionalText() status?: string | null;
}

@Resolver()
export class BatchesResolver {
  constructor(
    private readonly loads: LoadsService,
    private readonly list: BatchesService,
    private readonly feeds: FeedsService,
  ) {}

  @Mutation(() => Batch, { description: 'Load rows, whole or not at all. The arguments are those of the REST route.' })
  @Role('write')
  loadBatch(@Args() args: LoadArgs, @Caller() sentBy: string | null) {
    const { dimension, rows, label, scope, idempotencyKey, background, ...others } = given(args);
    const parameters = {
      ...readShape(LoadQuery, others, IN_PARAMETERS),
      label,
      scope: scope === undefined || typeof scope === 'string' ? scope : stringifyJson(scope),
    };
    const body = bodyOf(stringifyJson(rows), MEDIA_TYPES.json);
    const request = { dimension, body, parameters, sentBy, idempotencyKey };
    return background && !parameters.dryRun ? this.loads.loadLater(request) : this.loads.load(request);
  }

  @Mutation(() => Batch, { description: 'Cancel a batch that is queued or running.' })
  @Role('write')
  @About('batch', 'id')
  cancelBatch(@Args('id') id: string) {
    return this.list.cancel(id);
  }

  @Query(() => Batch)
  @Role('read')
  @About('batch', 'id')
  batch(@Args('id') id: string) {
    return this.list.get(id);
  }

  @Query(() => BatchConnection, { description: 'Newest first.' })
  @Role('read')
  async batches(@Args() args: BatchListArgs) {
    const filter = readShape(BatchListQuery, { label: args.label, status: args.status }, IN_PARAMETERS);
    return connection(args, await this.list.list(args.dimension, { ...filter, ...pageRequest(args) }));
  }

  @Query(() => RejectConnection, { description: 'The rows that a batch rejected.' })
  @Role('read')
  async rejects(@Args() args: BatchPageArgs) {
    return connection(args, await this.list.rejects(args.batch, pageRequest(args)));
  }

  @Query(() => ChangeConnection, { description: 'The rows that a batch inserted, updated and retired.' })
  @Role('read')
  async changes(@Args() args: BatchPageArgs) {
    return connection(args, await this.feeds.changes(args.batch, pageRequest(args)));
  }

  @Query(() => RestatementConnection, { description: 'The intervals that a batch gave another key.' })
  @Role('read')
  async batchRestatements(@Args() args: BatchPageArgs) {
    return connection(args, await this.feeds.batchRestatements(args.batch, pageRequest(args)));
  }

  @Query(() => RestatementFeed, { description: "A dimension's restatements, in commit order." })
  @Role('read')
  async restatements(@Args() args: DimensionPageArgs) {
    const page = await this.feeds.restatements(args.dimension, pageRequest(args));
    return { ...connection(args, page), cursor: args.first === 0 ? (args.after ?? '0') : page.cursor };
  }
}
