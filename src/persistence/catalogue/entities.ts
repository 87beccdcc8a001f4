import { DimensionEntity } from './dimension.entity.js';
import { FactEntity } from './fact.entity.js';
import { RevisionEntity } from './revision.entity.js';

/** The catalogue's TypeORM entities. */
export const ENTITIES = [DimensionEntity, RevisionEntity, FactEntity];
