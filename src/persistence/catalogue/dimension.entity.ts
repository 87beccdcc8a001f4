import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Definition, Dimension } from '../../model/definition.js';
import { AS_DEFINITION } from '../formats/stored-definition.js';

@Entity({ schema: 'dimkeeper', name: 'dimensions' })
export class DimensionEntity implements Dimension {
  @PrimaryGeneratedColumn('identity')
  id!: number;

  @Column('text')
  name!: string;

  @Column('integer')
  revision!: number;

  @Column('json', AS_DEFINITION)
  definition!: Definition;

  @Column('text')
  salt!: string;

  @Column('boolean', { name: 'collated_keys' })
  collatedKeys!: boolean;

  @Column('boolean')
  merged!: boolean;

  @Column('integer')
  format!: number;
}
