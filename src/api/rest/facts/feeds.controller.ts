import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { FeedsService } from '../../../history/feeds.service.js';
import { ChangePage, FeedQuery, RestatementFeed, RestatementPage } from '../../dto/feeds.dto.js';
import { Role } from '../../http/access.js';
import { PageQuery } from '../../http/paging.js';

@ApiTags('feeds')
@Controller('v1')
export class FeedsController {
  constructor(private readonly feeds: FeedsService) {}

  @Get('batches/:id/changes')
  @Role('read')
  @ApiOperation({ operationId: 'listChanges', summary: 'The rows that a batch inserted, updated and retired' })
  @ApiOkResponse({ type: ChangePage })
  changes(@Param('id') id: string, @Query() page: PageQuery) {
    return this.feeds.changes(id, page);
  }

  @Get('batches/:id/restatements')
  @Role('read')
  @ApiOperation({ operationId: 'listBatchRestatements', summary: 'The intervals that a batch gave another key' })
  @ApiOkResponse({ type: RestatementPage })
  batchRestatements(@Param('id') id: string, @Query() page: PageQuery) {
    return this.feeds.batchRestatements(id, page);
  }

  @Get('dimensions/:name/restatements')
  @Role('read')
  @ApiOperation({ operationId: 'listRestatements', summary: "A dimension's restatements, in commit order" })
  @ApiOkResponse({ type: RestatementFeed })
  restatements(@Param('name') name: string, @Query() page: FeedQuery) {
    return this.feeds.restatements(name, page);
  }
}
