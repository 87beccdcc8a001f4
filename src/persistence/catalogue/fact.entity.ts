import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity({ schema: 'dimkeeper', name: 'facts' })
export class FactEntity {
  @PrimaryColumn('text')
  name!: string;

  @Column('json')
  definition!: object;
}
