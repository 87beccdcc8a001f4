import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Notes when a batch was applied or failed. A release that does not know the column leaves it null. */
export class BatchEnds1835000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE dimkeeper.batches ADD ended_at timestamptz;
      CREATE INDEX ON dimkeeper.batches (dimension_id, status, coalesce(ended_at, accepted_at)) WHERE mode <> 'revert'`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dimkeeper.batches DROP ended_at');
  }
}
