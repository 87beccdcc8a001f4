import { Args, ArgsType, Field, Float, Int, Mutation, Query, Resolver } from '@nestjs/graphql';
import { MEDIA_TYPES } from '../../../files/media-types.js';
import { bodyOf } from '../../../files/spool.js';
import { FeedsService } from '../../../history/feeds.service.js';
import { BatchesService } from '../../../loads/batches.service.js';
import { LoadsService } from '../../../loads/loads.service.js';
import { BATCH_STATUSES, LOAD_MODES, type LoadParameters } from '../../../model/batch.js';
import { stringifyJson } from '../../../values/json.js';
import { Caller, Role } from '../../http/access.js';
import { JsonField, JsonScalar, OptionalText } from '../../http/json-scalar.js';
import {
  Batch,
  BatchConnection,
  ChangeConnection,
  RejectConnection,
  RestatementConnection,
  RestatementFeed,
} from '../types/batches.js';
import { connection, pageRequest } from '../types/connection.js';
import { BatchPageArgs, DimensionPageArgs, given, oneOf, OptionalFlag } from './arguments.js';

@ArgsType()
class LoadArgs {
  @Field() dimension!: string;
  @Field(() => [JsonScalar], { nullable: 'items', description: 'An object for each row.' }) rows!: unknown[];
  @OptionalText('incremental or snapshot.') mode?: string | null;
  @OptionalText() asOf?: string | null;
  @OptionalText() label?: string | null;
  @JsonField(true) scope?: unknown;
  @OptionalText('reject, first or last.') onDuplicate?: string | null;
  @OptionalText('fail, null or keep.') missingFields?: string | null;
  @Field(() => Int, { nullable: true }) maxRejects?: number | null;
  @Field(() => Float, { nullable: true }) maxDeleteRatio?: number | null;
  @Field(() => Float, { nullable: true }) maxChangeRatio?: number | null;
  @OptionalText('dmy or mdy.') dateOrder?: string | null;
  @OptionalText('A point or a comma.') decimalMark?: string | null;
  @OptionalText('debezium.') envelope?: string | null;
  @OptionalFlag() dryRun?: boolean | null;
  @OptionalText('Makes a retry safe for a week.') idempotencyKey?: string | null;
  @OptionalFlag('Answer once the batch is queued.') background?: boolean | null;
}

@ArgsType()
class BatchListArgs extends DimensionPageArgs {
  @OptionalText() label?: string | null;
  @OptionalText() status?: string | null;
}

function parametersOf(args: LoadArgs): LoadParameters {
  const { asOf, label, scope, maxRejects, maxDeleteRatio, maxChangeRatio, dryRun } = given(args);
  return {
    ...{ asOf, label, maxRejects, maxDeleteRatio, maxChangeRatio, dryRun },
    scope: scope === undefined || typeof scope === 'string' ? scope : stringifyJson(scope),
    mode: oneOf('mode', args.mode, LOAD_MODES),
    onDuplicate: oneOf('onDuplicate', args.onDuplicate, ['reject', 'first', 'last']),
    missingFields: oneOf('missingFields', args.missingFields, ['fail', 'null', 'keep']),
    dateOrder: oneOf('dateOrder', args.dateOrder, ['dmy', 'mdy']),
    decimalMark: oneOf('decimalMark', args.decimalMark, ['.', ',']),
    envelope: oneOf('envelope', args.envelope, ['debezium']),
  };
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
    const { dimension, rows, idempotencyKey, background, dryRun } = given(args);
    const request = {
      dimension,
      body: bodyOf(stringifyJson(rows), MEDIA_TYPES.json),
      parameters: parametersOf(args),
      sentBy,
      idempotencyKey,
    };
    return background && !dryRun ? this.loads.loadLater(request) : this.loads.load(request);
  }

  @Mutation(() => Batch, { description: 'Cancel a batch that is queued or running.' })
  @Role('write')
  cancelBatch(@Args('id') id: string) {
    return this.list.cancel(id);
  }

  @Query(() => Batch)
  @Role('read')
  batch(@Args('id') id: string) {
    return this.list.get(id);
  }

  @Query(() => BatchConnection, { description: 'Newest first.' })
  @Role('read')
  async batches(@Args() args: BatchListArgs) {
    const filter = { label: args.label ?? undefined, status: oneOf('status', args.status, BATCH_STATUSES) };
    return connection(await this.list.list(args.dimension, { ...filter, ...pageRequest(args) }));
  }

  @Query(() => RejectConnection, { description: 'The rows that a batch rejected.' })
  @Role('read')
  async rejects(@Args() args: BatchPageArgs) {
    return connection(await this.list.rejects(args.batch, pageRequest(args)));
  }

  @Query(() => ChangeConnection, { description: 'The rows that a batch inserted, updated and retired.' })
  @Role('read')
  async changes(@Args() args: BatchPageArgs) {
    return connection(await this.feeds.changes(args.batch, pageRequest(args)));
  }

  @Query(() => RestatementConnection, { description: 'The intervals that a batch gave another key.' })
  @Role('read')
  async batchRestatements(@Args() args: BatchPageArgs) {
    return connection(await this.feeds.batchRestatements(args.batch, pageRequest(args)));
  }

  @Query(() => RestatementFeed, { description: "A dimension's restatements, in commit order." })
  @Role('read')
  async restatements(@Args() args: DimensionPageArgs) {
    const page = await this.feeds.restatements(args.dimension, pageRequest(args));
    return { ...connection(page), cursor: page.cursor };
  }
}
