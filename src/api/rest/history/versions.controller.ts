import { applyDecorators, Controller, Get, Param, Query, Res, type Type } from '@nestjs/common';
import { ApiExtraModels, ApiTags, getSchemaPath } from '@nestjs/swagger';
import type { Response } from 'express';
import { MEDIA_TYPES } from '../../../files/media-types.js';
import { EXPORT_FORMATS, VERSION_FORMATS } from '../../../history/export-versions.js';
import { OriginsService } from '../../../history/origins.service.js';
import { TrendsService } from '../../../history/trends.service.js';
import { VersionsService } from '../../../history/versions.service.js';
import { KnownQuery } from '../../dto/known.dto.js';
import { Origins, OriginsQuery } from '../../dto/origins.dto.js';
import { Trend } from '../../dto/trend.dto.js';
import {
  DifferencePage,
  DiffQuery,
  HistoryPage,
  HistoryQuery,
  Statistics,
  Version,
  VersionPage,
  VersionsQuery,
} from '../../dto/versions.dto.js';
import { acceptedFormat, ApiFileResponse, sendExport } from '../../http/files-out.js';
import { ApiProblems } from '../../http/problem.js';
import { Operation } from '../operation.js';

const ApiPageOrExport = (page: Type, formats: readonly string[]) =>
  applyDecorators(
    ApiExtraModels(page),
    ApiFileResponse(200, 'A page or, as `Accept` says, a file of them all.', { $ref: getSchemaPath(page) }, formats),
  );

@ApiTags('history')
@Controller('v1/dimensions/:name')
export class VersionsController {
  constructor(
    private readonly versions: VersionsService,
    private readonly origins: OriginsService,
    private readonly trends: TrendsService,
  ) {}

  @Get('history')
  @Operation('read', 'getHistory', "A member's versions, in time order", HistoryPage)
  @ApiProblems('not_recorded')
  history(@Param('name') name: string, @Query() query: HistoryQuery) {
    return this.versions.history(name, query.key, query);
  }

  @Get('origins')
  @Operation('read', 'getOrigins', "The batch behind each value of a member's version", Origins)
  async listOrigins(@Param('name') name: string, @Query() query: OriginsQuery) {
    return { items: await this.origins.list(name, query) };
  }

  @Get('versions')
  @Operation('read', 'listVersions', 'The versions, by business key and then time')
  @ApiPageOrExport(VersionPage, VERSION_FORMATS)
  @ApiProblems('not_recorded')
  async list(@Param('name') name: string, @Query() query: VersionsQuery, @Res() response: Response): Promise<void> {
    const format = acceptedFormat(response.req, [MEDIA_TYPES.json, ...VERSION_FORMATS]);
    if (format === MEDIA_TYPES.json) return void response.vary('Accept').json(await this.versions.list(name, query));
    await sendExport(response, name, await this.versions.export(name, query, format));
  }

  @Get('versions/:surrogateKey')
  @Operation('read', 'getVersion', 'One version, retired or not', Version)
  @ApiProblems('not_recorded')
  get(@Param('name') name: string, @Param('surrogateKey') surrogateKey: string, @Query() known: KnownQuery) {
    return this.versions.get(name, surrogateKey, known);
  }

  @Get('diff')
  @Operation('read', 'getDiff', 'The members that were added, removed or changed between two times')
  @ApiPageOrExport(DifferencePage, EXPORT_FORMATS)
  @ApiProblems('not_recorded')
  async diff(@Param('name') name: string, @Query() query: DiffQuery, @Res() response: Response): Promise<void> {
    // Programs that were written before it had exports get JSON, whatever they accept.
    const format = acceptedFormat(response.req, [MEDIA_TYPES.json, ...EXPORT_FORMATS], MEDIA_TYPES.json);
    if (format === MEDIA_TYPES.json) return void response.vary('Accept').json(await this.versions.diff(name, query));
    await sendExport(response, `${name}-diff`, await this.versions.exportDiff(name, query, format));
  }

  @Get('trend')
  @Operation('read', 'getTrend', 'How many members were added, changed and deleted in each period', Trend)
  trend(@Param('name') name: string) {
    return this.trends.of(name);
  }

  @Get('stats')
  @Operation('read', 'getStatistics', "A dimension's size, and its changes over time", Statistics)
  statistics(@Param('name') name: string) {
    return this.versions.statistics(name);
  }
}
