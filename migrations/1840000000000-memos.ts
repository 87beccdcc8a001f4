import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Memos1840000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE dimkeeper.memos (
        dimension_id integer REFERENCES dimkeeper.dimensions ON DELETE CASCADE, chain bigint,
        snapshot bigint NOT NULL, context text NOT NULL, entries integer NOT NULL, pages integer NOT NULL,
        PRIMARY KEY (dimension_id, chain));
      CREATE TABLE dimkeeper.memo_pages (
        dimension_id integer REFERENCES dimkeeper.dimensions ON DELETE CASCADE, chain bigint,
        page integer, is_drops boolean NOT NULL, words bytea NOT NULL, PRIMARY KEY (dimension_id, chain, page));
      ALTER TABLE dimkeeper.memo_pages ALTER words SET STORAGE EXTERNAL;
      CREATE TABLE dimkeeper.stamps (
        dimension_id integer, batch bigint, bucket integer, stamps bytea NOT NULL,
        PRIMARY KEY (dimension_id, batch, bucket))`);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('The stamps are part of the log. Restore a backup to go back.'));
  }
}
