import { Controller, Delete, Get, HttpCode, Param, Post, Query, Res } from '@nestjs/common';
import {
  ApiBody,
  ApiCreatedResponse,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiTags,
} from '@nestjs/swagger';
import type { Response } from 'express';
import { ErasuresService } from '../../../repair/erasures.service.js';
import { Erasure, ErasurePage, NewErasure } from '../../dto/erasures.dto.js';
import { DryRunQuery } from '../../dto/shared.dto.js';
import { callerName, Role } from '../../http/access.js';
import { readBody } from '../../http/json-body.js';
import { PageQuery } from '../../http/paging.js';
import type { BodyText } from '../../http/read-text.js';
import { TextBody } from '../../http/text-body.js';

@ApiTags('repair')
@Controller('v1/dimensions/:name/erasures')
export class ErasuresController {
  constructor(private readonly erasures: ErasuresService) {}

  @Post()
  @Role('admin')
  @ApiOperation({ operationId: 'eraseMember', summary: "Erase a member's values from every table that holds them" })
  @ApiBody({ type: NewErasure })
  @ApiCreatedResponse({ type: Erasure })
  @ApiOkResponse({ type: Erasure, description: 'A dry run.' })
  async erase(
    @Param('name') name: string,
    @Query() { dryRun }: DryRunQuery,
    @TextBody('application/json') body: BodyText,
    @Res() response: Response,
  ): Promise<void> {
    const request = readBody(NewErasure, body);
    const erasure = await this.erasures.erase(name, request, callerName(response.req), dryRun);
    if (!dryRun) response.location(`/v1/dimensions/${name}/erasures/${erasure.id}`);
    response.status(dryRun ? 200 : 201).json(erasure);
  }

  @Get()
  @Role('read')
  @ApiOperation({ operationId: 'listErasures', summary: 'The erasures that are in force, oldest first' })
  @ApiOkResponse({ type: ErasurePage })
  list(@Param('name') name: string, @Query() page: PageQuery) {
    return this.erasures.list(name, page);
  }

  @Get(':id')
  @Role('read')
  @ApiOperation({ operationId: 'getErasure', summary: 'One erasure' })
  @ApiOkResponse({ type: Erasure })
  get(@Param('name') name: string, @Param('id') id: string) {
    return this.erasures.get(name, id);
  }

  @Delete(':id')
  @Role('admin')
  @HttpCode(204)
  @ApiOperation({ operationId: 'liftErasure', summary: 'Let later rows give the member values again' })
  @ApiNoContentResponse()
  lift(@Param('name') name: string, @Param('id') id: string): Promise<void> {
    return this.erasures.lift(name, id);
  }
}
