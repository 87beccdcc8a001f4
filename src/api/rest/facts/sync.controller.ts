import { Controller, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { SyncService } from '../../../facts/syncing/sync.service.js';
import { Reach } from '../../../model/reach.js';
import { Sync, SyncQuery } from '../../dto/sync.dto.js';
import { ApiProblems } from '../../http/problem.js';
import { CallerReach } from '../../http/reach.guard.js';
import { Operation } from '../operation.js';

@ApiTags('facts')
@Controller('v1/facts')
export class SyncController {
  constructor(private readonly syncer: SyncService) {}

  @Post(':name/sync')
  @Operation('write', 'syncFacts', 'Key the rows of a fact table where they lie', Sync)
  @ApiProblems('table_missing', 'missing_column', 'rows_rejected', 'lookup_failed', 'constraint_violated')
  sync(@Param('name') name: string, @Query() options: SyncQuery, @CallerReach() reach: Reach) {
    return this.syncer.sync(name, reach, options);
  }
}
