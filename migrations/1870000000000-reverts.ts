import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Finds the revert that undid a batch. */
export class Reverts1870000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE INDEX batches_reverts_idx ON dimkeeper.batches (reverts) WHERE reverts IS NOT NULL');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX dimkeeper.batches_reverts_idx');
  }
}
