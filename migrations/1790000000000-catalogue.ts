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
        -- Counts the transactions that wrote to it, so that a standby can be told to be up to date.
        writes bigint NOT NULL DEFAULT 0,
        -- Whether any member has been stored. The first writer makes the indexes, once its rows are in.
        founded boolean NOT NULL DEFAULT false,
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
        batch_id bigint NOT NULL,
        "row" integer NOT NULL,
        line integer,
        "column" text,
        code text NOT NULL,
        message text NOT NULL,
        -- A message may quote a value, so an erasure must find it.
        member uuid,
        PRIMARY KEY (batch_id, "row")
      );
      CREATE INDEX ON dimkeeper.rejects (member) WHERE member IS NOT NULL;

      -- Batches that are accepted and not yet applied. A replica's claim on one lasts while it renews seen_at.
      CREATE TABLE dimkeeper.queue (
        batch_id bigint PRIMARY KEY REFERENCES dimkeeper.batches ON DELETE CASCADE,
        dimension_id integer NOT NULL,
        request json NOT NULL,
        input uuid NOT NULL UNIQUE,
        attempts integer NOT NULL DEFAULT 0,
        seen_at timestamptz,
        progress json
      );
      CREATE INDEX ON dimkeeper.queue (dimension_id, batch_id);

      CREATE TABLE dimkeeper.inputs (
        input uuid NOT NULL REFERENCES dimkeeper.queue (input) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
        n integer NOT NULL,
        bytes bytea NOT NULL,
        PRIMARY KEY (input, n)
      );
      -- It is read once, so packing it would only cost time.
      ALTER TABLE dimkeeper.inputs ALTER bytes SET STORAGE EXTERNAL;

      -- Each row's key and outcome, for return=rows and its retries.
      CREATE TABLE dimkeeper.outputs (
        batch_id bigint NOT NULL,
        n integer NOT NULL,
        page text NOT NULL,
        expires_at timestamptz NOT NULL,
        PRIMARY KEY (batch_id, n)
      );

      CREATE TABLE dimkeeper.erasures (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        dimension_id integer NOT NULL REFERENCES dimkeeper.dimensions ON DELETE CASCADE,
        member uuid NOT NULL,
        -- Null for all attributes.
        attributes json,
        erase_key boolean NOT NULL,
        versions integer NOT NULL,
        erased_by text,
        erased_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX ON dimkeeper.erasures (dimension_id, member);

      CREATE TABLE dimkeeper.facts (
        name text COLLATE "C" PRIMARY KEY,
        definition json NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE dimkeeper.facts, dimkeeper.erasures, dimkeeper.outputs, dimkeeper.inputs, dimkeeper.queue;
      DROP TABLE dimkeeper.rejects, dimkeeper.batches, dimkeeper.revisions, dimkeeper.dimensions;
      DROP SEQUENCE dimkeeper.batch_ids, dimkeeper.feed_positions;
    `);
  }
}
