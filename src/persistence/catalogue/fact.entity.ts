import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { SyncPlace } from './sync-rows.js';

@Entity({ schema: 'dimkeeper', name: 'facts' })
export class FactEntity {
  @PrimaryColumn('text')
  name!: string;

  @Column('json')
  definition!: object;

  @Column('json', { nullable: true })
  synced!: SyncPlace | null;
}
