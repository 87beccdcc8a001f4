import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Definition, Dimension } from '../../model/definition.js';

@Entity({ schema: 'dimkeeper', name: 'dimensions' })
export class DimensionEntity implements Dimension {
  @PrimaryGeneratedColumn('identity')
  id!: number;

  @Column('text')
  name!: string;

  @Column('integer')
  revision!: number;

  @Column('json')
  definition!: Definition;

  @Column('text')
  salt!: string;
}
