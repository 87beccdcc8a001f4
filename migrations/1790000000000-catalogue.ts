import type { MigrationInterface, QueryRunner } from 'typeorm';

/** The tables that all dimensions share. Each dimension's own tables are made when it is registered. */
export class Catalogue1790000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE dimkeeper.dimensions (
        id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        name text COLLATE "C" NOT NULL UNIQUE,
        revision integer NOT NULL,
        definition json NOT NULL,
        salt text NOT NULL,
        -- The next key of the sequence strategy. Unlike a sequence, it rolls back with a failed batch.
        next_key numeric NOT NULL,
        -- The feed position of its latest batch.
        position bigint NOT NULL DEFAULT 0,
        -- The batch that filled the empty table. Its inserts have no records of their own.
        founding_batch bigint,
        -- Batches up to this id are sealed.
        sealed_through bigint NOT NULL DEFAULT 0,
        created_at timestamptz NOT NULL DEFAULT now()
      );

      CREATE TABLE dimkeeper.revisions (
        dimension_id integer NOT NULL REFERENCES dimkeeper.dimensions ON DELETE CASCADE,
        revision integer NOT NULL,
        definition json NOT NULL,
        sealed boolean NOT NULL DEFAULT false,
        created_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (dimension_id, revision)
      );

      -- A batch's id is its place in the order.
      CREATE SEQUENCE dimkeeper.batch_ids;
      -- Drawn last, under a lock that is held to the commit, so that positions follow commit order.
      CREATE SEQUENCE dimkeeper.feed_positions;

      CREATE TABLE dimkeeper.batches (
        id bigint PRIMARY KEY,
        dimension_id integer NOT NULL REFERENCES dimkeeper.dimensions ON DELETE CASCADE,
        status text NOT NULL,
        mode text NOT NULL,
        as_of timestamptz NOT NULL,
        accepted_at timestamptz NOT NULL,
        label text,
        -- Canonical values by column name.
        scope json,
        -- Snapshots of one scope share a chain, named by the id of the first. Unscoped ones are chain 0.
        chain bigint,
        sent_by text,
        reverts bigint,
        idempotency_key text,
        fingerprint text,
        position bigint,
        counts json NOT NULL,
        warnings json NOT NULL,
        error json
      );
      CREATE INDEX ON dimkeeper.batches (dimension_id, id);
      CREATE INDEX ON dimkeeper.batches (dimension_id, position) WHERE position IS NOT NULL;
      CREATE INDEX ON dimkeeper.batches (dimension_id, idempotency_key) WHERE idempotency_key IS NOT NULL;
      CREATE INDEX ON dimkeeper.batches (dimension_id, as_of, id) WHERE mode = 'snapshot';

      CREATE TABLE dimkeeper.rejects (
        batch_id bigint NOT NULL REFERENCES dimkeeper.batches ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
        "row" integer NOT NULL,
        line integer,
        "column" text,
        code text NOT NULL,
        message text NOT NULL,
        -- A message may quote a value, so an erasure must find it.
        member uuid,
        PRIMARY KEY (batch_id, "row")
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE dimkeeper.rejects, dimkeeper.batches, dimkeeper.revisions, dimkeeper.dimensions;
      DROP SEQUENCE dimkeeper.batch_ids, dimkeeper.feed_positions;
    `);
  }
}
