import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Gives each dimension's stores a version. A release that does not know the column writes format 1. */
export class Formats1800000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dimkeeper.dimensions ADD format integer NOT NULL DEFAULT 1');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dimkeeper.dimensions DROP format');
  }
}
