import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A row for each write to a dimension, numbered as `dimensions.writes` counts them. */
export class Edits1850000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE dimkeeper.edits (
        dimension_id integer NOT NULL REFERENCES dimkeeper.dimensions ON DELETE CASCADE,
        n bigint NOT NULL,
        feed bigint,
        whole boolean NOT NULL,
        made_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        PRIMARY KEY (dimension_id, n)
      );
      CREATE INDEX ON dimkeeper.edits (feed, dimension_id);
      CREATE INDEX ON dimkeeper.edits (dimension_id, made_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE dimkeeper.edits');
  }
}
