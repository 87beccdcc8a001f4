import { Controller, Get, Req } from '@nestjs/common';
import { ApiProperty, ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { ROLES, type RoleName } from '../../../config/api-keys.js';
import { notesOf, type Identity } from '../../http/request-notes.js';
import { TextOrNull } from '../../http/shown.js';
import { Operation } from '../operation.js';

class Caller implements Identity {
  @ApiProperty({ enum: ROLES })
  role!: RoleName;

  @TextOrNull('The name of the key. Null where the service has no keys.')
  name!: string | null;
}

@ApiTags('operations')
@Controller('v1/caller')
export class CallerController {
  @Get()
  @Operation('read', 'getCaller', "The role and name of the request's API key", Caller)
  get(@Req() request: Request): Caller {
    return notesOf(request).caller!;
  }
}
