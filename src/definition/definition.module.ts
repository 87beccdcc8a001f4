import { Global, Module } from '@nestjs/common';
import { DimensionsService } from './dimensions.service.js';

@Global()
@Module({ providers: [DimensionsService], exports: [DimensionsService] })
export class DefinitionModule {}
