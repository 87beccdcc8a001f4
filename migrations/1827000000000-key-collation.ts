import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Marks the tables whose text keys have the collation "C": all that a release without this column makes. */
export class KeyCollation1827000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dimkeeper.dimensions ADD collated_keys boolean NOT NULL DEFAULT true');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE dimkeeper.dimensions DROP collated_keys');
  }
}
