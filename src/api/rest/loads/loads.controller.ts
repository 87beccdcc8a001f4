import { Controller, Get, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiAcceptedResponse, ApiHeader, ApiOkResponse, ApiTags, getSchemaPath } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { MEDIA_TYPES } from '../../../files/media-types.js';
import { BatchesService } from '../../../loads/batches.service.js';
import { LoadsService } from '../../../loads/loads.service.js';
import { PullsService } from '../../../loads/pulling/pulls.service.js';
import { Reach } from '../../../model/reach.js';
import { Batch, BatchPage, Pull, RejectPage } from '../../dto/batch.dto.js';
import { BatchListQuery, LoadQuery, PullQuery } from '../../dto/load-query.dto.js';
import { refuseBody } from '../../dto/rows-query.dto.js';
import { callerName } from '../../http/access.js';
import { FileBody, type ReceiveFile } from '../../http/file-body.js';
import { ApiFileResponse, rowFormat, sendFile } from '../../http/files-out.js';
import { PageQuery } from '../../http/paging.js';
import { ApiProblems } from '../../http/problem.js';
import { CallerReach } from '../../http/reach.guard.js';
import { Operation } from '../operation.js';
import { placeBatch } from './answer-batch.js';

const LOAD_PROBLEMS = [
  'too_many_deletes',
  'too_many_changes',
  'stale',
  'constraint_violated',
  'rows_rejected',
  'missing_column',
  'idempotency_mismatch',
] as const;

const prefersAsync = (request: Request) => /(?:^|,)\s*respond-async\s*(?:$|[,;])/i.test(request.get('prefer') ?? '');

@ApiTags('batches')
@Controller('v1')
export class LoadsController {
  constructor(
    private readonly loads: LoadsService,
    private readonly pulls: PullsService,
    private readonly batches: BatchesService,
  ) {}

  @Post('dimensions/:name/batches')
  @Operation('write', 'loadBatch', 'Load a batch, whole or not at all')
  @ApiHeader({ name: 'Idempotency-Key', required: false, description: 'Makes a retry safe for a week.' })
  @ApiHeader({ name: 'Prefer', required: false, description: '`respond-async` answers once the input is durable.' })
  @ApiFileResponse(201, 'It is applied. With `return=rows` the answer is its rows.', { $ref: getSchemaPath(Batch) }, [
    MEDIA_TYPES.csv,
    MEDIA_TYPES.ndjson,
  ])
  @ApiAcceptedResponse({ type: Batch, description: 'It is queued.' })
  @ApiOkResponse({ type: Batch, description: 'A dry run.' })
  @ApiProblems(...LOAD_PROBLEMS)
  async load(
    @Param('name') dimension: string,
    @Query() parameters: LoadQuery,
    @FileBody() receive: ReceiveFile,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const asked = {
      dimension,
      parameters,
      sentBy: callerName(request),
      idempotencyKey: request.get('idempotency-key'),
    };
    const foresee = () => {
      if (parameters.return === 'rows') rowFormat(request);
      return this.loads.foresee(asked);
    };
    const body = await receive(foresee, { digest: true });
    const load = { ...asked, body };
    if (parameters.return === 'rows') {
      const { summary, file } = await this.loads.loadReturningRows(load, rowFormat(request, body));
      return sendFile(placeBatch(response, summary), file);
    }
    const later = !parameters.dryRun && prefersAsync(request);
    const summary = await (later ? this.loads.loadLater(load) : this.loads.load(load));
    if (later) response.set('Preference-Applied', 'respond-async');
    placeBatch(response, summary, later ? 202 : 201).json(summary);
  }

  @Post('dimensions/:name/pull')
  @Operation('write', 'pull', "Load from the source's table", Pull)
  @ApiHeader({ name: 'Idempotency-Key', required: false, description: 'Makes a retry safe for a week.' })
  @ApiHeader({
    name: 'Prefer',
    required: false,
    description: '`respond-async` answers once the rows are read and durable.',
  })
  @ApiAcceptedResponse({ type: Pull, description: 'They are queued.' })
  @ApiProblems('table_missing', 'source_unavailable', 'invalid_definition', ...LOAD_PROBLEMS)
  async pull(
    @Param('name') dimension: string,
    @Query() parameters: PullQuery,
    @CallerReach() reach: Reach,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    refuseBody(request, 'A pull');
    const later = !parameters.dryRun && prefersAsync(request);
    const caller = { sentBy: callerName(request), idempotencyKey: request.get('idempotency-key'), reach };
    const batches = await this.pulls.pull({ dimension, parameters, later, ...caller });
    if (later) response.status(202).set('Preference-Applied', 'respond-async');
    response.json({ batches });
  }

  @Get('dimensions/:name/batches')
  @Operation('read', 'listBatches', "A dimension's batches, newest first", BatchPage)
  list(@Param('name') name: string, @Query() query: BatchListQuery) {
    return this.batches.list(name, query);
  }

  @Get('batches/:id')
  @Operation('read', 'getBatch', "A batch's summary, with its progress while it runs", Batch)
  get(@Param('id') id: string) {
    return this.batches.get(id);
  }

  @Get('batches/:id/rejects')
  @Operation('read', 'listRejects', 'The rows that a batch rejected', RejectPage)
  rejects(@Param('id') id: string, @Query() page: PageQuery) {
    return this.batches.rejects(id, page);
  }

  @Post('batches/:id/cancel')
  @Operation('write', 'cancelBatch', 'Cancel a batch that is queued or running', Batch)
  @ApiProblems('not_cancellable')
  cancel(@Param('id') id: string) {
    return this.batches.cancel(id);
  }
}
