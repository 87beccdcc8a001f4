import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Definition } from '../../model/definition.js';
import { AS_DEFINITION } from '../formats/stored-definition.js';

@Entity({ schema: 'dimkeeper', name: 'revisions' })
export class RevisionEntity {
  @PrimaryColumn('integer', { name: 'dimension_id' })
  dimensionId!: number;

  @PrimaryColumn('integer')
  revision!: number;

  @Column('json', AS_DEFINITION)
  definition!: Definition;

  /** Whether the history was sealed to make this revision. */
  @Column('boolean')
  sealed!: boolean;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;
}
