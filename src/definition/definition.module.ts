import { Module } from '@nestjs/common';
import { PersistenceModule } from '../persistence/persistence.module.js';
import { Admission } from './admission.js';
import { DimensionsService } from './dimensions.service.js';
import { TableAccess } from './table-access.js';

/** The registered dimensions. */
@Module({
  imports: [PersistenceModule],
  providers: [Admission, DimensionsService, TableAccess],
  exports: [Admission, DimensionsService, TableAccess],
})
export class DefinitionModule {}
