import { Global, Module } from '@nestjs/common';
import { DefinitionChanges } from './definition-changes.js';

const SERVICES = [DefinitionChanges];

@Global()
@Module({ providers: SERVICES, exports: SERVICES })
export class RepairModule {}
