import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { RowsService } from '../../../history/publishing/rows.service.js';
import { PUBLISHED_FORMATS } from '../../../history/publishing/write-rows.js';
import { ROWS_HEADERS, RowsQuery } from '../../dto/rows.dto.js';
import { acceptedFormat, sendExport } from '../../http/files-out.js';
import { Operation } from '../operation.js';

@ApiTags('history')
@Controller('v1/dimensions/:name')
export class RowsController {
  constructor(private readonly rows: RowsService) {}

  @Get('rows')
  @Operation('read', 'getRows', "The table's rows that changed since a cursor, to keep a copy of it")
  @ApiOkResponse({
    description: 'Each row once, as it now stands, in the format that `Accept` says.',
    content: Object.fromEntries(PUBLISHED_FORMATS.map((type) => [type, { schema: { type: 'string' } }])),
    headers: ROWS_HEADERS,
  })
  async list(@Param('name') name: string, @Query() { after }: RowsQuery, @Res() response: Response): Promise<void> {
    const format = acceptedFormat(response.req, PUBLISHED_FORMATS);
    const { file, cursor, count, extent } = await this.rows.since(name, after, format);
    await sendExport(response, `${name}-rows`, file, {
      'Rows-Cursor': cursor,
      'Rows-Count': String(count),
      'Rows-Extent': extent,
    });
  }
}
