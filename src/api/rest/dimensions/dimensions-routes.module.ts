import { Module } from '@nestjs/common';
import { DefinitionModule } from '../../../definition/definition.module.js';
import { EvolvingModule } from '../../../evolving/evolving.module.js';
import { SourcesModule } from '../../../sources/sources.module.js';
import { AuthoringController } from './authoring.controller.js';
import { DimensionsController } from './dimensions.controller.js';

@Module({
  imports: [DefinitionModule, EvolvingModule, SourcesModule],
  controllers: [DimensionsController, AuthoringController],
})
export class DimensionsRoutesModule {}
