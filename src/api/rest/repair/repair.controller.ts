import { Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { ImportsService } from '../../../importing/imports.service.js';
import { Reach } from '../../../model/reach.js';
import { RevertsService } from '../../../repair/reverts.service.js';
import { SealsService } from '../../../repair/seals.service.js';
import { VerifyService } from '../../../repair/verify.service.js';
import { Batch } from '../../dto/batch.dto.js';
import { ImportQuery, RevertQuery, Seal, SealQuery, Verdict } from '../../dto/repair.dto.js';
import { tableOfRequest } from '../../dto/rows-query.dto.js';
import { callerName } from '../../http/access.js';
import { FileBody, type ReceiveFile } from '../../http/file-body.js';
import { ApiProblems } from '../../http/problem.js';
import { CallerReach } from '../../http/reach.guard.js';
import { placeBatch } from '../loads/answer-batch.js';
import { Operation } from '../operation.js';

@ApiTags('repair')
@Controller('v1')
export class RepairController {
  constructor(
    private readonly reverts: RevertsService,
    private readonly imports: ImportsService,
    private readonly seals: SealsService,
    private readonly verifier: VerifyService,
  ) {}

  @Post('batches/:id/revert')
  @Operation('admin', 'revertBatch', 'Undo any standing batch')
  @ApiCreatedResponse({ type: Batch, description: 'The revert, which is a batch of its own.' })
  @ApiOkResponse({ type: Batch, description: 'A dry run.' })
  @ApiProblems('already_reverted', 'sealed', 'not_revertible', 'stale', 'constraint_violated')
  async revert(@Param('id') id: string, @Query() query: RevertQuery, @Res() response: Response): Promise<void> {
    const summary = await this.reverts.revert(id, { ...query, sentBy: callerName(response.req) });
    placeBatch(response, summary).json(summary);
  }

  @Post('dimensions/:name/import')
  @Operation('admin', 'importTable', 'Take over an existing table, with its surrogate keys')
  @ApiCreatedResponse({ type: Batch })
  @ApiOkResponse({ type: Batch, description: 'A dry run.' })
  @ApiProblems('not_empty', 'stale', 'rows_rejected', 'missing_column', 'table_missing', 'source_unavailable')
  async import(
    @Param('name') name: string,
    @Query() query: ImportQuery,
    @FileBody("The table's rows, under its own column names, unless `table` names it.", false) receive: ReceiveFile,
    @CallerReach() reach: Reach,
    @Res() response: Response,
  ): Promise<void> {
    const table = tableOfRequest(query, response.req);
    const sentBy = callerName(response.req);
    const summary = await (table
      ? this.imports.importTable(name, table, query, sentBy, reach)
      : this.imports.import(name, await receive(), query, sentBy));
    placeBatch(response, summary).json(summary);
  }

  @Post('dimensions/:name/seal')
  @Operation('admin', 'sealDimension', 'Freeze the history, and free what only undo needed', Seal)
  seal(@Param('name') name: string, @Query() query: SealQuery) {
    return this.seals.seal(name, query);
  }

  @Post('dimensions/:name/unseal')
  @Operation('admin', 'unsealDimension', 'Open the sealed history to late rows, corrections and rebuilds')
  @ApiCreatedResponse({ type: Batch, description: 'The unseal, which is a batch of its own.' })
  @ApiOkResponse({ type: Batch, description: 'A dry run.' })
  @ApiProblems('unexplained_history', 'stale', 'constraint_violated')
  async unseal(@Param('name') name: string, @Query() query: RevertQuery, @Res() response: Response): Promise<void> {
    const summary = await this.seals.unseal(name, { ...query, sentBy: callerName(response.req) });
    placeBatch(response, summary).json(summary);
  }

  @Get('dimensions/:name/verify')
  @Operation('read', 'verifyDimension', 'Check the table against every rule of history', Verdict)
  verify(@Param('name') name: string) {
    return this.verifier.verify(name);
  }
}
