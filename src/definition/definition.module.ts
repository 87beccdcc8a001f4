import { Module } from '@nestjs/common';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { DimensionsService } from './dimensions.service.js';
import { TableAccess } from './table-access.js';

/** The registered dimensions. */
@Module({
  imports: [PersistenceModule],
  providers: [DimensionsService, TableAccess],
  exports: [DimensionsService, TableAccess],
})
export class DefinitionModule {}
