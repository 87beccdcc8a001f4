import { DimensionEntity } from './dimension.entity.js';

/** The catalogue's TypeORM entities. */
export const ENTITIES = [DimensionEntity];
