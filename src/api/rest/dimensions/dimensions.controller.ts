import { Controller, Delete, Get, Param, Put, Query, Res } from '@nestjs/common';
import { ApiConsumes, ApiCreatedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { DimensionsService } from '../../../definition/dimensions.service.js';
import { DefinitionDto as Dimension } from '../../../definition/shape/definition-shape.js';
import { showDimension } from '../../../definition/show-definition.js';
import { DefinitionChanges } from '../../../evolving/definition-changes.js';
import type { Reach } from '../../../model/reach.js';
import {
  DeleteDimensionQuery,
  DimensionPage,
  PutDimension,
  PutDimensionQuery,
  RevisionPage,
} from '../../dto/dimensions.dto.js';
import { callerName } from '../../http/access.js';
import { PageQuery } from '../../http/paging.js';
import { ApiProblems } from '../../http/problem.js';
import { CallerReach, KeepsToReach } from '../../http/reach.guard.js';
import { DefinitionBody } from '../../http/text-body.js';
import { Operation } from '../operation.js';

@ApiTags('dimensions')
@Controller('v1/dimensions')
export class DimensionsController {
  constructor(
    private readonly dimensions: DimensionsService,
    private readonly changes: DefinitionChanges,
  ) {}

  @Get()
  @Operation('read', 'listDimensions', 'The dimensions, in the order of their names', DimensionPage)
  @KeepsToReach()
  async list(@Query() query: PageQuery, @CallerReach() reach: Reach): Promise<object> {
    const { items, next } = await this.dimensions.page(query, reach);
    return { items: items.map((item) => ({ ...showDimension(item), overdue: item.overdue })), next };
  }

  @Get(':name')
  @Operation('read', 'getDimension', "A dimension's definition, with its defaults filled in", Dimension)
  async get(@Param('name') name: string): Promise<object> {
    return showDimension(await this.dimensions.get(name));
  }

  @Put(':name')
  @Operation('admin', 'putDimension', 'Register a dimension, or change its definition')
  @ApiConsumes('application/json', 'application/yaml')
  @ApiCreatedResponse({ type: PutDimension, description: 'It is new.' })
  @ApiOkResponse({ type: PutDimension, description: 'It is the same or changed, or this is a dry run.' })
  @ApiProblems(
    'invalid_definition',
    'table_exists',
    'stale',
    'seal_required',
    'incompatible_definition',
    'in_use',
    'constraint_violated',
  )
  async put(
    @Param('name') name: string,
    @Query() query: PutDimensionQuery,
    @DefinitionBody(Dimension) sent: unknown,
    @CallerReach() reach: Reach,
    @Res({ passthrough: true }) response: Response,
  ): Promise<object> {
    const options = { ...query, sentBy: callerName(response.req) };
    const { dimension, batch, ...done } = await this.changes.put(name, sent, reach, options);
    if (query.dryRun) return { ...showDimension(dimension), dryRun: done, batch };
    if (done.outcome === 'created') response.status(201).location(`/v1/dimensions/${name}`);
    return { ...showDimension(dimension), batch };
  }

  @Delete(':name')
  @Operation('admin', 'deleteDimension', 'Delete a dimension, with its table and all its history', null)
  @ApiProblems('in_use')
  remove(
    @Param('name') name: string,
    @Query() { confirm }: DeleteDimensionQuery,
    @CallerReach() reach: Reach,
  ): Promise<void> {
    return this.changes.remove(name, confirm, reach);
  }

  @Get(':name/revisions')
  @Operation('read', 'listRevisions', 'Every definition that a dimension has had, oldest first', RevisionPage)
  revisions(@Param('name') name: string, @Query() query: PageQuery): Promise<object> {
    return this.dimensions.revisions(name, query);
  }
}
