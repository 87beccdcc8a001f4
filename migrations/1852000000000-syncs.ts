import type { MigrationInterface, QueryRunner } from 'typeorm';

/** How far each fact table has been synced. */
export class Syncs1852000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dimkeeper.facts ADD synced json');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dimkeeper.facts DROP synced');
  }
}
