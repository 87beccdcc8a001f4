import { Controller, Get, Req } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { ROLES, type RoleName } from '../../../config/api-keys.js';
import { KeepsToReach } from '../../http/reach.guard.js';
import { notesOf } from '../../http/request-notes.js';
import { TextOrNull } from '../../http/shown.js';
import { Operation } from '../operation.js';

class Caller {
  @ApiProperty({ enum: ROLES })
  role!: RoleName;

  @TextOrNull('The name of the key. Null where the service has no keys.')
  name!: string | null;

  @ApiPropertyOptional({ type: [String], description: 'Where the key reaches only some: names, or patterns with `*`.' })
  dimensions?: readonly string[] | undefined;
}

@ApiTags('operations')
@Controller('v1/caller')
export class CallerController {
  @Get()
  @Operation('read', 'getCaller', "The role, name and dimensions of the request's API key", Caller)
  @KeepsToReach()
  get(@Req() request: Request): Caller {
    const { role, name, reach } = notesOf(request).caller!;
    return { role, name, dimensions: reach.patterns ?? undefined };
  }
}
