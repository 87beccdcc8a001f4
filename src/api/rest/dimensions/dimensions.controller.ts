import { Controller, Delete, Get, HttpCode, Param, Put, Query, Res } from '@nestjs/common';
import {
  ApiBody,
  ApiConsumes,
  ApiCreatedResponse,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiTags,
} from '@nestjs/swagger';
import type { Response } from 'express';
import { DimensionsService } from '../../../definition/dimensions.service.js';
import { DEFINITION_MEDIA_TYPES, definitionFormat, parseDefinition } from '../../../definition/parse-definition.js';
import { DefinitionDto as Dimension } from '../../../definition/shape/definition-shape.js';
import { showDimension } from '../../../definition/show-definition.js';
import { DefinitionChanges } from '../../../evolving/definition-changes.js';
import {
  DeleteDimensionQuery,
  DimensionPage,
  PutDimension,
  PutDimensionQuery,
  RevisionPage,
} from '../../dto/dimensions.dto.js';
import { Role } from '../../http/access.js';
import { PageQuery } from '../../http/paging.js';
import { ApiProblems } from '../../http/problem.js';
import type { BodyText } from '../../http/read-text.js';
import { TextBody } from '../../http/text-body.js';

@ApiTags('dimensions')
@Controller('v1/dimensions')
export class DimensionsController {
  constructor(
    private readonly dimensions: DimensionsService,
    private readonly changes: DefinitionChanges,
  ) {}

  @Get()
  @Role('read')
  @ApiOperation({ operationId: 'listDimensions', summary: 'The dimensions, in the order of their names' })
  @ApiOkResponse({ type: DimensionPage })
  async list(@Query() query: PageQuery): Promise<object> {
    const { items, next } = await this.dimensions.page(query);
    return { items: items.map(showDimension), next };
  }

  @Get(':name')
  @Role('read')
  @ApiOperation({ operationId: 'getDimension', summary: "A dimension's definition, with its defaults filled in" })
  @ApiOkResponse({ type: Dimension })
  async get(@Param('name') name: string): Promise<object> {
    return showDimension(await this.dimensions.get(name));
  }

  @Put(':name')
  @Role('admin')
  @ApiOperation({ operationId: 'putDimension', summary: 'Register a dimension, or change its definition' })
  @ApiConsumes('application/json', 'application/yaml')
  @ApiBody({ type: Dimension })
  @ApiCreatedResponse({ type: PutDimension, description: 'It is new.' })
  @ApiOkResponse({ type: PutDimension, description: 'It is the same or changed, or this is a dry run.' })
  @ApiProblems('invalid_definition', 'table_exists', 'seal_required', 'incompatible_definition', 'in_use')
  async put(
    @Param('name') name: string,
    @Query() query: PutDimensionQuery,
    @TextBody(...DEFINITION_MEDIA_TYPES) body: BodyText,
    @Res({ passthrough: true }) response: Response,
  ): Promise<object> {
    const sent = parseDefinition(body.text, definitionFormat(body.mediaType));
    const { dimension, ...done } = await this.changes.put(name, sent, query);
    if (query.dryRun) return { ...showDimension(dimension), dryRun: done };
    if (done.outcome === 'created') response.status(201).location(`/v1/dimensions/${name}`);
    return showDimension(dimension);
  }

  @Delete(':name')
  @Role('admin')
  @HttpCode(204)
  @ApiOperation({ operationId: 'deleteDimension', summary: 'Delete a dimension, with its table and all its history' })
  @ApiNoContentResponse()
  @ApiProblems('in_use')
  remove(@Param('name') name: string, @Query() { confirm }: DeleteDimensionQuery): Promise<void> {
    return this.dimensions.remove(name, confirm);
  }

  @Get(':name/revisions')
  @Role('read')
  @ApiOperation({ operationId: 'listRevisions', summary: 'Every definition that a dimension has had, oldest first' })
  @ApiOkResponse({ type: RevisionPage })
  revisions(@Param('name') name: string, @Query() query: PageQuery): Promise<object> {
    return this.dimensions.revisions(name, query);
  }
}
