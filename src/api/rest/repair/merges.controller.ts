import { Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { MergesService } from '../../../repair/merges.service.js';
import { Batch } from '../../dto/batch.dto.js';
import { CorrectionsQuery } from '../../dto/corrections.dto.js';
import { MergePage, MergesBody } from '../../dto/merges.dto.js';
import { RevertQuery } from '../../dto/repair.dto.js';
import { callerName } from '../../http/access.js';
import { ApiProblems } from '../../http/problem.js';
import { JsonBody } from '../../http/text-body.js';
import { placeBatch } from '../loads/answer-batch.js';
import { Operation } from '../operation.js';

@ApiTags('repair')
@Controller('v1/dimensions/:name/merges')
export class MergesController {
  constructor(private readonly merges: MergesService) {}

  @Post()
  @Operation('write', 'mergeMembers', 'Merge members, or follow keys that have changed')
  @ApiCreatedResponse({ type: Batch, description: 'The merges, which are one batch.' })
  @ApiOkResponse({ type: Batch, description: 'A dry run.' })
  @ApiProblems('merge_conflict', 'stale', 'constraint_violated')
  async merge(
    @Param('name') name: string,
    @Query() query: RevertQuery,
    @JsonBody(MergesBody) { merges }: MergesBody,
    @Res() response: Response,
  ): Promise<void> {
    const summary = await this.merges.merge(name, merges, { ...query, sentBy: callerName(response.req) });
    placeBatch(response, summary).json(summary);
  }

  @Get()
  @Operation('read', 'listMerges', 'The merges that stand, oldest first', MergePage)
  list(@Param('name') name: string, @Query() { key, ...page }: CorrectionsQuery) {
    return this.merges.list(name, key, page);
  }
}
