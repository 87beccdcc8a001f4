import { Module } from '@nestjs/common';
import { DefinitionModule } from '../../../definition/definition.module.js';
import { EvolvingModule } from '../../../evolving/evolving.module.js';
import { AuthoringController } from './authoring.controller.js';
import { DimensionsController } from './dimensions.controller.js';

@Module({ imports: [DefinitionModule, EvolvingModule], controllers: [DimensionsController, AuthoringController] })
export class DimensionsRoutesModule {}
