import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Keeps a keyed hash of each load's body, by which a file that comes again is known. Earlier loads have none. */
export class InputDigests1871000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE dimkeeper.batches ADD input_digest text;
      CREATE INDEX ON dimkeeper.batches (dimension_id, input_digest) WHERE input_digest IS NOT NULL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dimkeeper.batches DROP input_digest');
  }
}
