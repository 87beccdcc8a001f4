import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Notes which further source sent a batch. It is null for the main one. */
export class BatchSources1845000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE dimkeeper.batches ADD source text;
      CREATE INDEX ON dimkeeper.batches (dimension_id, source, ended_at) WHERE source IS NOT NULL`);
  }

  down(): Promise<void> {
    return Promise.reject(new Error("A further source's snapshots would delete members. Restore a backup to go back."));
  }
}
