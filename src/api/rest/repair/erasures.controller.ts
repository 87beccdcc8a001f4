import { Controller, Delete, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import type { Reach } from '../../../model/reach.js';
import { ErasuresService } from '../../../repair/erasures.service.js';
import { Erasure, ErasurePage, NewErasure } from '../../dto/erasures.dto.js';
import { DryRunQuery } from '../../dto/shared.dto.js';
import { callerName } from '../../http/access.js';
import { PageQuery } from '../../http/paging.js';
import { CallerReach } from '../../http/reach.guard.js';
import { JsonBody } from '../../http/text-body.js';
import { Operation } from '../operation.js';

@ApiTags('repair')
@Controller('v1/dimensions/:name/erasures')
export class ErasuresController {
  constructor(private readonly erasures: ErasuresService) {}

  @Post()
  @Operation('admin', 'eraseMember', "Erase a member's values from every table that holds them")
  @ApiCreatedResponse({ type: Erasure })
  @ApiOkResponse({ type: Erasure, description: 'A dry run.' })
  async erase(
    @Param('name') name: string,
    @Query() { dryRun }: DryRunQuery,
    @JsonBody(NewErasure) request: NewErasure,
    @CallerReach() reach: Reach,
    @Res() response: Response,
  ): Promise<void> {
    const erasure = await this.erasures.erase(name, request, callerName(response.req), reach, dryRun);
    if (!dryRun) response.location(`/v1/dimensions/${name}/erasures/${erasure.id}`);
    response.status(dryRun ? 200 : 201).json(erasure);
  }

  @Get()
  @Operation('read', 'listErasures', 'The erasures that are in force, oldest first', ErasurePage)
  list(@Param('name') name: string, @Query() page: PageQuery) {
    return this.erasures.list(name, page);
  }

  @Get(':id')
  @Operation('read', 'getErasure', 'One erasure', Erasure)
  get(@Param('name') name: string, @Param('id') id: string) {
    return this.erasures.get(name, id);
  }

  @Delete(':id')
  @Operation('admin', 'liftErasure', 'Let later rows give the member values again', null)
  lift(@Param('name') name: string, @Param('id') id: string): Promise<void> {
    return this.erasures.lift(name, id);
  }
}
