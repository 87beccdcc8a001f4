import { Args, ArgsType, Field, Mutation, Query, Resolver } from '@nestjs/graphql';
import { readShape } from '../../../definition/shape/read-shape.js';
import { MEDIA_TYPES } from '../../../files/media-types.js';
import { bodyOf } from '../../../files/spool.js';
import { FeedsService } from '../../../history/feeds.service.js';
import { BatchesService } from '../../../loads/batches.service.js';
import { LoadsService } from '../../../loads/loads.service.js';
import { PullsService } from '../../../loads/pulling/pulls.service.js';
import { Reach } from '../../../model/reach.js';
import { stringifyJson } from '../../../values/json.js';
import { Batch, Pull } from '../../dto/batch.dto.js';
import { BatchListQuery, LoadQuery, PullQuery } from '../../dto/load-query.dto.js';
import { Caller, Role } from '../../http/access.js';
import { JsonScalar } from '../../http/json-scalar.js';
import { About, CallerReach } from '../../http/reach.guard.js';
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
import { BatchPageArgs, DimensionPageArgs, given, SCAN_COST } from './arguments.js';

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
class PullArgs extends argumentsOf(PullQuery, ['scope']) {
  @Field() dimension!: string;
  @Field(() => JsonScalar, { nullable: true }) scope?: unknown;
  @OptionalText('Makes a retry safe for a week.') idempotencyKey?: string | null;
  @OptionalFlag('Answer once the rows are read and queued.') background?: boolean | null;
}

const scopeText = (scope: unknown) => (scope === undefined || typeof scope === 'string' ? scope : stringifyJson(scope));

@ArgsType()
class BatchListArgs extends DimensionPageArgs {
  @OptionalText() label?: string | null;
  @OptionalText() status?: string | null;
}

@Resolver()
export class BatchesResolver {
  constructor(
    private readonly loads: LoadsService,
    private readonly pulls: PullsService,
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
      scope: scopeText(scope),
    };
    const body = bodyOf(stringifyJson(rows), MEDIA_TYPES.json);
    const request = { dimension, body, parameters, sentBy, idempotencyKey };
    return background && !parameters.dryRun ? this.loads.loadLater(request) : this.loads.load(request);
  }

  @Mutation(() => Pull, {
    description: "Load from the source's table. The arguments are those of the REST route.",
    complexity: SCAN_COST,
  })
  @Role('write')
  async pull(@Args() args: PullArgs, @Caller() sentBy: string | null, @CallerReach() reach: Reach) {
    const { dimension, scope, idempotencyKey, background = false, ...others } = given(args);
    const parameters = readShape(PullQuery, { ...others, scope: scopeText(scope) }, IN_PARAMETERS);
    const later = background && !parameters.dryRun;
    return { batches: await this.pulls.pull({ dimension, parameters, sentBy, idempotencyKey, reach, later }) };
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
