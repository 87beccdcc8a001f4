import { Controller, Delete, Get, Param, Post, Put, Query, Res } from '@nestjs/common';
import { ApiConsumes, ApiCreatedResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { FactDto } from '../../../facts/fact-shape.js';
import { FactsService } from '../../../facts/facts.service.js';
import { checkResolvable, ResolveService } from '../../../facts/resolve.service.js';
import { MEDIA_TYPES } from '../../../files/media-types.js';
import { LOOKUP_STATUSES, type LookupStatus } from '../../../history/lookup-rules.js';
import type { Reach } from '../../../model/reach.js';
import { ResolveQuery } from '../../dto/known.dto.js';
import { CURSOR_HEADER } from '../../dto/shared.dto.js';
import { requireRole, Role } from '../../http/access.js';
import { FileBody, type ReceiveFile } from '../../http/file-body.js';
import { ApiFileResponse, rowsOrParquet, sendFile } from '../../http/files-out.js';
import { PageOf, PageQuery } from '../../http/paging.js';
import { ApiProblems } from '../../http/problem.js';
import { CallerReach, KeepsToReach } from '../../http/reach.guard.js';
import { DefinitionBody } from '../../http/text-body.js';
import { Operation } from '../operation.js';

class FactPage extends PageOf(FactDto) {}

const countHeader = (status: LookupStatus) => `Lookup-${status[0]!.toUpperCase()}${status.slice(1)}`;

const RESOLVE_HEADERS = {
  ...CURSOR_HEADER,
  ...Object.fromEntries(LOOKUP_STATUSES.map((status) => [countHeader(status), { schema: { type: 'integer' } }])),
};
const ROWS = { type: 'array', items: { type: 'object', additionalProperties: true } };

@ApiTags('facts')
@Controller('v1/facts')
export class FactsController {
  constructor(
    private readonly facts: FactsService,
    private readonly resolver: ResolveService,
  ) {}

  @Get()
  @Operation('read', 'listFacts', 'The fact files, in the order of their names', FactPage)
  @KeepsToReach()
  list(@Query() page: PageQuery, @CallerReach() reach: Reach) {
    return this.facts.list(page, reach);
  }

  @Get(':name')
  @Operation('read', 'getFact', 'How the rows of a fact file find their dimensions', FactDto)
  get(@Param('name') name: string, @CallerReach() reach: Reach) {
    return this.facts.show(name, reach);
  }

  @Put(':name')
  @Operation('admin', 'putFact', 'Register a fact file, or replace its definition', FactDto)
  @ApiConsumes('application/json', 'application/yaml')
  @ApiCreatedResponse({ type: FactDto })
  @ApiProblems('invalid_definition')
  async put(
    @Param('name') name: string,
    @DefinitionBody(FactDto) sent: unknown,
    @CallerReach() reach: Reach,
    @Res({ passthrough: true }) response: Response,
  ): Promise<object> {
    const { fact, created } = await this.facts.put(name, sent, reach);
    if (created) response.status(201).location(`/v1/facts/${name}`);
    return fact;
  }

  @Delete(':name')
  @Operation('admin', 'deleteFact', "Delete a fact file's definition", null)
  remove(@Param('name') name: string, @CallerReach() reach: Reach): Promise<void> {
    return this.facts.remove(name, reach);
  }

  @Post(':name/resolve')
  @Role('read')
  @ApiOperation({
    operationId: 'resolveFacts',
    summary: "Add every dimension's key to a file of facts",
    description: 'A fact file that infers members needs the role `write`.',
  })
  @ApiFileResponse(
    200,
    'The same rows in order, as `Accept` says.',
    ROWS,
    [MEDIA_TYPES.csv, MEDIA_TYPES.ndjson, MEDIA_TYPES.parquet],
    RESOLVE_HEADERS,
  )
  @ApiProblems('rows_rejected', 'missing_column', 'lookup_failed', 'invalid_definition', 'not_recorded')
  async resolve(
    @Param('name') name: string,
    @Query() query: ResolveQuery,
    @FileBody() receive: ReceiveFile,
    @CallerReach() reach: Reach,
    @Res() response: Response,
  ) {
    const fact = await this.facts.get(name, reach);
    checkResolvable(fact, query);
    if (fact.lookups.some(({ infer }) => infer)) requireRole(response.req, 'write', 'A fact file with `infer`');
    const body = await receive(() => {
      rowsOrParquet(response.req);
      return this.resolver.checkDimensions(fact);
    });
    const { file, counts, cursor } = await this.resolver.resolve(fact, body, query, rowsOrParquet(response.req, body));
    const headers = Object.fromEntries(LOOKUP_STATUSES.map((status) => [countHeader(status), String(counts[status])]));
    await sendFile(response.status(200), file, { ...headers, 'Restatement-Cursor': cursor });
  }
}
