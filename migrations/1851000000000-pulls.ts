import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Keeps with each pulled batch how far it has read, so that the mark follows commits and reverts by itself. */
export class Pulls1851000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE dimkeeper.batches ADD pulled jsonb;
      CREATE INDEX ON dimkeeper.batches (dimension_id, coalesce(source, ''), id) WHERE pulled IS NOT NULL;
      CREATE INDEX ON dimkeeper.batches ((pulled ->> 'series'), (pulled ->> 'mark') COLLATE "C") WHERE pulled IS NOT NULL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dimkeeper.batches DROP pulled');
  }
}
