import type { MigrationInterface, QueryRunner } from 'typeorm';

/** What it takes to read a dimension as it was known. All three are null in the rows of earlier releases. */
export class AsKnown1862000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE dimkeeper.edits ADD begun_at timestamptz;
      ALTER TABLE dimkeeper.revisions ADD edit bigint, ADD added text[];
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE dimkeeper.edits DROP begun_at;
      ALTER TABLE dimkeeper.revisions DROP edit, DROP added;
    `);
  }
}
