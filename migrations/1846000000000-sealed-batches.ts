import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Marks the batches that a seal before a time has reached. They need not be the first in the order. */
export class SealedBatches1846000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dimkeeper.batches ADD sealed boolean NOT NULL DEFAULT false');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dimkeeper.batches DROP sealed');
  }
}
