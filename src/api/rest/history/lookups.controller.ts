import { Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { InferenceService } from '../../../facts/inference.service.js';
import { LookupsService } from '../../../history/lookups.service.js';
import { BulkLookup, checkLookups, LookupQuery, LookupResult, LookupResults } from '../../dto/lookups.dto.js';
import { CURSOR_HEADER } from '../../dto/shared.dto.js';
import { requireRole } from '../../http/access.js';
import { ApiProblems } from '../../http/problem.js';
import { JsonBody } from '../../http/text-body.js';
import { Operation } from '../operation.js';

@ApiTags('lookups')
@Controller('v1/dimensions/:name/lookup')
export class LookupsController {
  constructor(
    private readonly lookups: LookupsService,
    private readonly inference: InferenceService,
  ) {}

  @Get()
  @Operation('read', 'lookUp', "A member's surrogate key at a time")
  @ApiOkResponse({ type: LookupResult, headers: CURSOR_HEADER })
  @ApiProblems('lookup_failed', 'not_recorded')
  async one(@Param('name') name: string, @Query() query: LookupQuery, @Res() response: Response): Promise<void> {
    const { results, cursor } = await this.lookups.one(name, query, query);
    response.setHeader('Restatement-Cursor', cursor).json(results[0]);
  }

  @Post()
  @Operation('read', 'lookUpMany', 'Many surrogate keys, on one state of the dimension')
  @ApiOkResponse({ type: LookupResults, headers: CURSOR_HEADER })
  @ApiProblems('lookup_failed', 'not_recorded')
  async many(
    @Param('name') name: string,
    @JsonBody(BulkLookup) { lookups, infer, ...options }: BulkLookup,
    @Res() response: Response,
  ): Promise<void> {
    checkLookups(lookups);
    if (infer) requireRole(response.req, 'write', '`infer`');
    const { results, cursor } = await (infer
      ? this.inference.lookUp(name, lookups, options)
      : this.lookups.many(name, lookups, options));
    response.status(200).setHeader('Restatement-Cursor', cursor).json({ results });
  }
}
