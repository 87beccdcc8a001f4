import type { MigrationInterface, QueryRunner } from 'typeorm';

/**
 * Names the part file of a rejected row. It is a table of its own, because a release that is still running copies
 * into `rejects` without naming the columns.
 */
export class PartFiles1810000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE dimkeeper.reject_files (
        batch_id bigint NOT NULL,
        "row" integer NOT NULL,
        file text NOT NULL,
        PRIMARY KEY (batch_id, "row"),
        FOREIGN KEY (batch_id, "row") REFERENCES dimkeeper.rejects ON DELETE CASCADE
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE dimkeeper.reject_files');
  }
}
