import { Controller, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { parseDefinition } from '../../../definition/parse-definition.js';
import { TrialsService } from '../../../loads/trials.service.js';
import type { Reach } from '../../../model/reach.js';
import { Batch } from '../../dto/batch.dto.js';
import { TrialQuery } from '../../dto/load-query.dto.js';
import { Caller } from '../../http/access.js';
import { type ReceiveTrial, TrialBody } from '../../http/file-body.js';
import { ApiProblems } from '../../http/problem.js';
import { CallerReach } from '../../http/reach.guard.js';
import { Operation } from '../operation.js';

@ApiTags('batches')
@Controller('v1/dimensions/:name/trial')
export class TrialsController {
  constructor(private readonly trials: TrialsService) {}

  @Post()
  @Operation('admin', 'tryDimension', 'A dry run of a first load, on a definition that is not registered', Batch)
  @ApiProblems('table_exists', 'invalid_definition', 'rows_rejected', 'missing_column')
  async run(
    @Param('name') dimension: string,
    @Query() parameters: TrialQuery,
    @TrialBody() receive: ReceiveTrial,
    @Caller() sentBy: string | null,
    @CallerReach() reach: Reach,
  ) {
    const asked = { dimension, parameters, sentBy };
    const { definition, body } = await receive(() => this.trials.foresee(asked));
    return this.trials.run({ ...asked, body }, parseDefinition(definition, 'json'), reach);
  }
}
