import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { FeedsService } from '../../../history/feeds.service.js';
import { ChangePage, ChangesQuery, FeedQuery, RestatementFeed, RestatementPage } from '../../dto/feeds.dto.js';
import { PageQuery } from '../../http/paging.js';
import { Operation } from '../operation.js';

@ApiTags('feeds')
@Controller('v1')
export class FeedsController {
  constructor(private readonly feeds: FeedsService) {}

  @Get('batches/:id/changes')
  @Operation('read', 'listChanges', 'The rows that a batch inserted, updated and retired', ChangePage)
  changes(@Param('id') id: string, @Query() query: ChangesQuery) {
    return this.feeds.changes(id, query);
  }

  @Get('batches/:id/restatements')
  @Operation('read', 'listBatchRestatements', 'The intervals that a batch gave another key', RestatementPage)
  batchRestatements(@Param('id') id: string, @Query() page: PageQuery) {
    return this.feeds.batchRestatements(id, page);
  }

  @Get('dimensions/:name/restatements')
  @Operation('read', 'listRestatements', "A dimension's restatements, in commit order", RestatementFeed)
  restatements(@Param('name') name: string, @Query() page: FeedQuery) {
    return this.feeds.restatements(name, page);
  }
}
