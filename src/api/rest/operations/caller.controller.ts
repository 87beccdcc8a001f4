import { Controller, Get, Req } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { type RoleName, ROLES } from '../../../config/api-keys.js';
import { Role } from '../../http/access.js';
import { type Identity, notesOf } from '../../http/request-notes.js';

class Caller implements Identity {
  @ApiProperty({ enum: ROLES })
  role!: RoleName;

  @ApiProperty({
    type: String,
    nullable: true,
    description: 'The name of the key. Null where the service has no keys.',
  })
  name!: string | null;
}

@ApiTags('operations')
@Controller('v1/caller')
export class CallerController {
  @Get()
  @Role('read')
  @ApiOperation({ operationId: 'getCaller', summary: "The role and name of the request's API key" })
  @ApiOkResponse({ type: Caller })
  get(@Req() request: Request): Caller {
    return notesOf(request).caller!;
  }
}
