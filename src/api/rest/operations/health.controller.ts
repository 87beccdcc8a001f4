import { Controller, Get } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import { Database } from '../../../persistence/database.js';
import { Public } from '../../http/access.js';

class Health {
  @ApiProperty({ enum: ['ok'] })
  status!: 'ok';
}

@ApiTags('operations')
@Controller('health')
export class HealthController {
  constructor(private readonly database: Database) {}

  @Get('live')
  @Public()
  @ApiOperation({ operationId: 'checkLive', summary: 'Whether the process answers' })
  @ApiOkResponse({ type: Health })
  live(): Health {
    return { status: 'ok' };
  }

  @Get('ready')
  @Public()
  @ApiOperation({ operationId: 'checkReady', summary: 'Whether the database answers too' })
  @ApiOkResponse({ type: Health })
  async ready(): Promise<Health> {
    await this.database.query('SELECT 1');
    return { status: 'ok' };
  }
}
