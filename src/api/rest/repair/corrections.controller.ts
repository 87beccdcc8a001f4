import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { CorrectionsService } from '../../../history/corrections.service.js';
import { CorrectionPage, CorrectionsQuery } from '../../dto/corrections.dto.js';
import { Operation } from '../operation.js';

@ApiTags('repair')
@Controller('v1/dimensions/:name/corrections')
export class CorrectionsController {
  constructor(private readonly corrections: CorrectionsService) {}

  @Get()
  @Operation('read', 'listCorrections', 'The corrections that stand, oldest batch first', CorrectionPage)
  list(@Param('name') name: string, @Query() { key, ...page }: CorrectionsQuery) {
    return this.corrections.list(name, key, page);
  }
}
