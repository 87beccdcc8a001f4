import { Controller, Get } from '@nestjs/common';
import { ApiProperty, ApiTags } from '@nestjs/swagger';
import { Database } from '../../../persistence/database.js';
import { Operation } from '../operation.js';

class Health {
  @ApiProperty({ enum: ['ok'] })
  status!: 'ok';
}

@ApiTags('operations')
@Controller('health')
export class HealthController {
  constructor(private readonly database: Database) {}

  @Get('live')
  @Operation('public', 'checkLive', 'Whether the process answers', Health)
  live(): Health {
    return { status: 'ok' };
  }

  @Get('ready')
  @Operation('public', 'checkReady', 'Whether the database answers too', Health)
  async ready(): Promise<Health> {
    await this.database.query('SELECT 1');
    return { status: 'ok' };
  }
}
