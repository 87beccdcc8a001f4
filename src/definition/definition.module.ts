import { Module } from '@nestjs/common';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { DimensionsService } from './dimensions.service.js';

/** The registered dimensions. */
@Module({ imports: [PersistenceModule], providers: [DimensionsService], exports: [DimensionsService] })
export class DefinitionModule {}
