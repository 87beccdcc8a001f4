import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Whether a dimension has the stores for merges. */
export class Merges1860000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dimkeeper.dimensions ADD merged boolean NOT NULL DEFAULT false');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dimkeeper.dimensions DROP merged');
  }
}
