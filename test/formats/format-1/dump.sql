SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA dim;
CREATE SCHEMA dimkeeper;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE dim.backlog (
    backlog_sk bigint NOT NULL,
    id text COLLATE pg_catalog."C",
    v text,
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone,
    is_current boolean NOT NULL,
    version integer,
    is_deleted boolean NOT NULL,
    is_inferred boolean NOT NULL,
    is_retired boolean NOT NULL,
    dk_member uuid NOT NULL
)
WITH (fillfactor='90');
CREATE VIEW dim.backlog_current AS
 SELECT v.backlog_sk,
    v.id,
    v.v,
    v.valid_from,
    v.valid_to,
    v.is_current,
    v.version,
    v.is_deleted,
    v.is_inferred,
    v.is_retired
   FROM dim.backlog v
  WHERE ((v.valid_to IS NULL) AND (NOT (v.is_deleted = true)));
CREATE TABLE dimkeeper.batches (
    id bigint NOT NULL,
    dimension_id integer NOT NULL,
    status text NOT NULL,
    mode text NOT NULL,
    as_of timestamp with time zone NOT NULL,
    accepted_at timestamp with time zone NOT NULL,
    label text,
    scope json,
    chain bigint,
    sent_by text,
    reverts bigint,
    idempotency_key text,
    fingerprint text,
    "position" bigint,
    counts json NOT NULL,
    warnings json NOT NULL,
    error json
);
CREATE TABLE dimkeeper.d5_restatements (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    n bigint NOT NULL,
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone,
    old_key bigint NOT NULL,
    new_key bigint
);
CREATE VIEW dim.backlog_restatements AS
 SELECT b."position",
    r.batch,
    ( SELECT to_jsonb(k.*) AS to_jsonb
           FROM ( SELECT v.id
                   FROM dim.backlog v
                  WHERE ((v.dk_member = r.member) AND (v.backlog_sk = r.old_key))) k) AS business_key,
    r.valid_from,
    r.valid_to,
    r.old_key,
    r.new_key,
    ARRAY( SELECT DISTINCT ON (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END)
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END AS valid_to
           FROM dim.backlog v,
            ( VALUES (true), (false)) step(opens)
          WHERE ((v.dk_member = r.member) AND COALESCE((v.valid_to > v.valid_from), true) AND COALESCE((v.valid_to > r.valid_from), true) AND (v.valid_from < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)) AND (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)))
          ORDER BY
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END, step.opens DESC) AS starts_now,
    ARRAY( SELECT DISTINCT ON (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END)
                CASE
                    WHEN step.opens THEN v.backlog_sk
                    ELSE NULL::bigint
                END AS "case"
           FROM dim.backlog v,
            ( VALUES (true), (false)) step(opens)
          WHERE ((v.dk_member = r.member) AND COALESCE((v.valid_to > v.valid_from), true) AND COALESCE((v.valid_to > r.valid_from), true) AND (v.valid_from < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)) AND (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)))
          ORDER BY
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END, step.opens DESC) AS keys_now
   FROM (dimkeeper.d5_restatements r
     JOIN dimkeeper.batches b ON (((b.id = r.batch) AND (b.dimension_id = 5) AND (b."position" IS NOT NULL))));
CREATE TABLE dim.customer (
    customer_sk bigint NOT NULL,
    id text COLLATE pg_catalog."C",
    region text,
    city text,
    prior_city text,
    phone text,
    credit numeric(38,2),
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone,
    is_current boolean NOT NULL,
    version integer,
    is_deleted boolean NOT NULL,
    is_inferred boolean NOT NULL,
    is_retired boolean NOT NULL,
    dk_member uuid NOT NULL
)
WITH (fillfactor='90');
CREATE VIEW dim.customer_current AS
 SELECT v.customer_sk,
    v.id,
    v.region,
    v.city,
    v.prior_city,
    v.phone,
    v.credit,
    v.valid_from,
    v.valid_to,
    v.is_current,
    v.version,
    v.is_deleted,
    v.is_inferred,
    v.is_retired
   FROM dim.customer v
  WHERE ((v.valid_to IS NULL) AND (NOT (v.is_deleted = true)));
CREATE TABLE dimkeeper.d1_restatements (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    n bigint NOT NULL,
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone,
    old_key bigint NOT NULL,
    new_key bigint
);
CREATE VIEW dim.customer_restatements AS
 SELECT b."position",
    r.batch,
    ( SELECT to_jsonb(k.*) AS to_jsonb
           FROM ( SELECT v.id
                   FROM dim.customer v
                  WHERE ((v.dk_member = r.member) AND (v.customer_sk = r.old_key))) k) AS business_key,
    r.valid_from,
    r.valid_to,
    r.old_key,
    r.new_key,
    ARRAY( SELECT DISTINCT ON (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END)
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END AS valid_to
           FROM dim.customer v,
            ( VALUES (true), (false)) step(opens)
          WHERE ((v.dk_member = r.member) AND COALESCE((v.valid_to > v.valid_from), true) AND COALESCE((v.valid_to > r.valid_from), true) AND (v.valid_from < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)) AND (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)))
          ORDER BY
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END, step.opens DESC) AS starts_now,
    ARRAY( SELECT DISTINCT ON (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END)
                CASE
                    WHEN step.opens THEN v.customer_sk
                    ELSE NULL::bigint
                END AS "case"
           FROM dim.customer v,
            ( VALUES (true), (false)) step(opens)
          WHERE ((v.dk_member = r.member) AND COALESCE((v.valid_to > v.valid_from), true) AND COALESCE((v.valid_to > r.valid_from), true) AND (v.valid_from < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)) AND (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)))
          ORDER BY
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END, step.opens DESC) AS keys_now
   FROM (dimkeeper.d1_restatements r
     JOIN dimkeeper.batches b ON (((b.id = r.batch) AND (b.dimension_id = 1) AND (b."position" IS NOT NULL))));
CREATE TABLE dim.price (
    price_sk bigint NOT NULL,
    shop integer,
    sku text COLLATE pg_catalog."C",
    amount double precision,
    offer boolean,
    tags jsonb,
    valid_from date NOT NULL,
    valid_to date,
    is_current text NOT NULL,
    is_retired text NOT NULL,
    durable bigint,
    dk_member uuid NOT NULL
)
WITH (fillfactor='90');
CREATE TABLE dimkeeper.d2_marks (
    member uuid NOT NULL,
    surrogate_key bigint NOT NULL,
    number integer,
    deleted boolean NOT NULL,
    inferred boolean NOT NULL
);
CREATE VIEW dim.price_current AS
 SELECT v.price_sk,
    v.shop,
    v.sku,
    v.amount,
    v.offer,
    v.tags,
    v.valid_from,
    v.valid_to,
    v.is_current,
    v.is_retired,
    v.durable
   FROM dim.price v
  WHERE (((NULLIF(v.valid_to, '9999-12-31'::date) + 1) IS NULL) AND (NOT COALESCE(( SELECT mark.deleted
           FROM dimkeeper.d2_marks mark
          WHERE ((mark.member = v.dk_member) AND (mark.surrogate_key = v.price_sk))), false)));
CREATE TABLE dimkeeper.d2_restatements (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    n bigint NOT NULL,
    valid_from date NOT NULL,
    valid_to date,
    old_key bigint NOT NULL,
    new_key bigint
);
CREATE VIEW dim.price_restatements AS
 SELECT b."position",
    r.batch,
    ( SELECT to_jsonb(k.*) AS to_jsonb
           FROM ( SELECT v.shop,
                    v.sku
                   FROM dim.price v
                  WHERE ((v.dk_member = r.member) AND (v.price_sk = r.old_key))) k) AS business_key,
    r.valid_from,
    r.valid_to,
    r.old_key,
    r.new_key,
    ARRAY( SELECT DISTINCT ON (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE (NULLIF(v.valid_to, '9999-12-31'::date) + 1)
                END)
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE (NULLIF(v.valid_to, '9999-12-31'::date) + 1)
                END AS "case"
           FROM dim.price v,
            ( VALUES (true), (false)) step(opens)
          WHERE ((v.dk_member = r.member) AND COALESCE(((NULLIF(v.valid_to, '9999-12-31'::date) + 1) > v.valid_from), true) AND COALESCE(((NULLIF(v.valid_to, '9999-12-31'::date) + 1) > r.valid_from), true) AND (v.valid_from < COALESCE(r.valid_to, 'infinity'::date)) AND (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE (NULLIF(v.valid_to, '9999-12-31'::date) + 1)
                END < COALESCE(r.valid_to, 'infinity'::date)))
          ORDER BY
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE (NULLIF(v.valid_to, '9999-12-31'::date) + 1)
                END, step.opens DESC) AS starts_now,
    ARRAY( SELECT DISTINCT ON (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE (NULLIF(v.valid_to, '9999-12-31'::date) + 1)
                END)
                CASE
                    WHEN step.opens THEN v.price_sk
                    ELSE NULL::bigint
                END AS "case"
           FROM dim.price v,
            ( VALUES (true), (false)) step(opens)
          WHERE ((v.dk_member = r.member) AND COALESCE(((NULLIF(v.valid_to, '9999-12-31'::date) + 1) > v.valid_from), true) AND COALESCE(((NULLIF(v.valid_to, '9999-12-31'::date) + 1) > r.valid_from), true) AND (v.valid_from < COALESCE(r.valid_to, 'infinity'::date)) AND (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE (NULLIF(v.valid_to, '9999-12-31'::date) + 1)
                END < COALESCE(r.valid_to, 'infinity'::date)))
          ORDER BY
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE (NULLIF(v.valid_to, '9999-12-31'::date) + 1)
                END, step.opens DESC) AS keys_now
   FROM (dimkeeper.d2_restatements r
     JOIN dimkeeper.batches b ON (((b.id = r.batch) AND (b.dimension_id = 2) AND (b."position" IS NOT NULL))));
CREATE TABLE dim.product (
    product_sk bigint NOT NULL,
    sku text COLLATE pg_catalog."C",
    title text,
    stock bigint,
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone,
    is_current boolean NOT NULL,
    version integer,
    is_deleted boolean NOT NULL,
    is_inferred boolean NOT NULL,
    is_retired boolean NOT NULL,
    dk_member uuid NOT NULL,
    colour text
)
WITH (fillfactor='90');
CREATE VIEW dim.product_current AS
 SELECT v.product_sk,
    v.sku,
    v.title,
    v.stock,
    v.valid_from,
    v.valid_to,
    v.is_current,
    v.version,
    v.is_deleted,
    v.is_inferred,
    v.is_retired,
    v.colour
   FROM dim.product v
  WHERE ((v.valid_to IS NULL) AND (NOT (v.is_deleted = true)));
CREATE TABLE dimkeeper.d3_restatements (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    n bigint NOT NULL,
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone,
    old_key bigint NOT NULL,
    new_key bigint
);
CREATE VIEW dim.product_restatements AS
 SELECT b."position",
    r.batch,
    ( SELECT to_jsonb(k.*) AS to_jsonb
           FROM ( SELECT v.sku
                   FROM dim.product v
                  WHERE ((v.dk_member = r.member) AND (v.product_sk = r.old_key))) k) AS business_key,
    r.valid_from,
    r.valid_to,
    r.old_key,
    r.new_key,
    ARRAY( SELECT DISTINCT ON (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END)
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END AS valid_to
           FROM dim.product v,
            ( VALUES (true), (false)) step(opens)
          WHERE ((v.dk_member = r.member) AND COALESCE((v.valid_to > v.valid_from), true) AND COALESCE((v.valid_to > r.valid_from), true) AND (v.valid_from < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)) AND (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)))
          ORDER BY
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END, step.opens DESC) AS starts_now,
    ARRAY( SELECT DISTINCT ON (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END)
                CASE
                    WHEN step.opens THEN v.product_sk
                    ELSE NULL::bigint
                END AS "case"
           FROM dim.product v,
            ( VALUES (true), (false)) step(opens)
          WHERE ((v.dk_member = r.member) AND COALESCE((v.valid_to > v.valid_from), true) AND COALESCE((v.valid_to > r.valid_from), true) AND (v.valid_from < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)) AND (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)))
          ORDER BY
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END, step.opens DESC) AS keys_now
   FROM (dimkeeper.d3_restatements r
     JOIN dimkeeper.batches b ON (((b.id = r.batch) AND (b.dimension_id = 3) AND (b."position" IS NOT NULL))));
CREATE TABLE dim.unused (
    unused_sk uuid NOT NULL,
    id text COLLATE pg_catalog."C",
    v text,
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone,
    is_current boolean NOT NULL,
    version integer,
    is_deleted boolean NOT NULL,
    is_inferred boolean NOT NULL,
    is_retired boolean NOT NULL,
    dk_member uuid NOT NULL
)
WITH (fillfactor='90');
CREATE VIEW dim.unused_current AS
 SELECT v.unused_sk,
    v.id,
    v.v,
    v.valid_from,
    v.valid_to,
    v.is_current,
    v.version,
    v.is_deleted,
    v.is_inferred,
    v.is_retired
   FROM dim.unused v
  WHERE ((v.valid_to IS NULL) AND (NOT (v.is_deleted = true)));
CREATE TABLE dimkeeper.d4_restatements (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    n bigint NOT NULL,
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone,
    old_key uuid NOT NULL,
    new_key uuid
);
CREATE VIEW dim.unused_restatements AS
 SELECT b."position",
    r.batch,
    ( SELECT to_jsonb(k.*) AS to_jsonb
           FROM ( SELECT v.id
                   FROM dim.unused v
                  WHERE ((v.dk_member = r.member) AND (v.unused_sk = r.old_key))) k) AS business_key,
    r.valid_from,
    r.valid_to,
    r.old_key,
    r.new_key,
    ARRAY( SELECT DISTINCT ON (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END)
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END AS valid_to
           FROM dim.unused v,
            ( VALUES (true), (false)) step(opens)
          WHERE ((v.dk_member = r.member) AND COALESCE((v.valid_to > v.valid_from), true) AND COALESCE((v.valid_to > r.valid_from), true) AND (v.valid_from < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)) AND (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)))
          ORDER BY
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END, step.opens DESC) AS starts_now,
    ARRAY( SELECT DISTINCT ON (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END)
                CASE
                    WHEN step.opens THEN v.unused_sk
                    ELSE NULL::uuid
                END AS "case"
           FROM dim.unused v,
            ( VALUES (true), (false)) step(opens)
          WHERE ((v.dk_member = r.member) AND COALESCE((v.valid_to > v.valid_from), true) AND COALESCE((v.valid_to > r.valid_from), true) AND (v.valid_from < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)) AND (
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END < COALESCE(r.valid_to, 'infinity'::timestamp with time zone)))
          ORDER BY
                CASE
                    WHEN step.opens THEN v.valid_from
                    ELSE v.valid_to
                END, step.opens DESC) AS keys_now
   FROM (dimkeeper.d4_restatements r
     JOIN dimkeeper.batches b ON (((b.id = r.batch) AND (b.dimension_id = 4) AND (b."position" IS NOT NULL))));
CREATE SEQUENCE dimkeeper.batch_ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE dimkeeper.d1_changes (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    n bigint NOT NULL,
    surrogate_key bigint NOT NULL,
    op text NOT NULL,
    changed text
);
CREATE TABLE dimkeeper.d1_log (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    chain bigint,
    first_time timestamp with time zone,
    last_time timestamp with time zone,
    hash bytea,
    said text
);
CREATE TABLE dimkeeper.d1_marks (
    member uuid NOT NULL,
    surrogate_key bigint NOT NULL,
    number integer,
    deleted boolean NOT NULL,
    inferred boolean NOT NULL
);
CREATE TABLE dimkeeper.d1_members (
    member uuid NOT NULL,
    inferred boolean DEFAULT false NOT NULL,
    sealed_at timestamp with time zone,
    sealed_batch bigint,
    seal text,
    checkpoint text,
    erased text
);
CREATE TABLE dimkeeper.d2_changes (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    n bigint NOT NULL,
    surrogate_key bigint NOT NULL,
    op text NOT NULL,
    changed text
);
CREATE TABLE dimkeeper.d2_log (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    chain bigint,
    first_time timestamp with time zone,
    last_time timestamp with time zone,
    hash bytea,
    said text
);
CREATE TABLE dimkeeper.d2_members (
    member uuid NOT NULL,
    inferred boolean DEFAULT false NOT NULL,
    sealed_at timestamp with time zone,
    sealed_batch bigint,
    seal text,
    checkpoint text,
    erased text
);
CREATE TABLE dimkeeper.d3_changes (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    n bigint NOT NULL,
    surrogate_key bigint NOT NULL,
    op text NOT NULL,
    changed text
);
CREATE TABLE dimkeeper.d3_log (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    chain bigint,
    first_time timestamp with time zone,
    last_time timestamp with time zone,
    hash bytea,
    said text
);
CREATE TABLE dimkeeper.d3_marks (
    member uuid NOT NULL,
    surrogate_key bigint NOT NULL,
    number integer,
    deleted boolean NOT NULL,
    inferred boolean NOT NULL
);
CREATE TABLE dimkeeper.d3_members (
    member uuid NOT NULL,
    inferred boolean DEFAULT false NOT NULL,
    sealed_at timestamp with time zone,
    sealed_batch bigint,
    seal text,
    checkpoint text,
    erased text
);
CREATE TABLE dimkeeper.d4_changes (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    n bigint NOT NULL,
    surrogate_key uuid NOT NULL,
    op text NOT NULL,
    changed text
);
CREATE TABLE dimkeeper.d4_log (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    chain bigint,
    first_time timestamp with time zone,
    last_time timestamp with time zone,
    hash bytea,
    said text
);
CREATE TABLE dimkeeper.d4_marks (
    member uuid NOT NULL,
    surrogate_key uuid NOT NULL,
    number integer,
    deleted boolean NOT NULL,
    inferred boolean NOT NULL
);
CREATE TABLE dimkeeper.d4_members (
    member uuid NOT NULL,
    inferred boolean DEFAULT false NOT NULL,
    sealed_at timestamp with time zone,
    sealed_batch bigint,
    seal text,
    checkpoint text,
    erased text
);
CREATE TABLE dimkeeper.d5_changes (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    n bigint NOT NULL,
    surrogate_key bigint NOT NULL,
    op text NOT NULL,
    changed text
);
CREATE TABLE dimkeeper.d5_log (
    member uuid NOT NULL,
    batch bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    chain bigint,
    first_time timestamp with time zone,
    last_time timestamp with time zone,
    hash bytea,
    said text
);
CREATE TABLE dimkeeper.d5_marks (
    member uuid NOT NULL,
    surrogate_key bigint NOT NULL,
    number integer,
    deleted boolean NOT NULL,
    inferred boolean NOT NULL
);
CREATE TABLE dimkeeper.d5_members (
    member uuid NOT NULL,
    inferred boolean DEFAULT false NOT NULL,
    sealed_at timestamp with time zone,
    sealed_batch bigint,
    seal text,
    checkpoint text,
    erased text
);
CREATE TABLE dimkeeper.dimensions (
    id integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL,
    definition json NOT NULL,
    salt text NOT NULL,
    next_key numeric NOT NULL,
    "position" bigint DEFAULT 0 NOT NULL,
    writes bigint DEFAULT 0 NOT NULL,
    founded boolean DEFAULT false NOT NULL,
    founding_batch bigint,
    sealed_through bigint DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE dimkeeper.dimensions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dimkeeper.dimensions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE dimkeeper.erasures (
    id bigint NOT NULL,
    dimension_id integer NOT NULL,
    member uuid NOT NULL,
    attributes json,
    erase_key boolean NOT NULL,
    versions integer NOT NULL,
    erased_by text,
    erased_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE dimkeeper.erasures ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dimkeeper.erasures_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE dimkeeper.facts (
    name text NOT NULL COLLATE pg_catalog."C",
    definition json NOT NULL
);
CREATE SEQUENCE dimkeeper.feed_positions
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE dimkeeper.inputs (
    input uuid NOT NULL,
    n integer NOT NULL,
    bytes bytea NOT NULL
);
ALTER TABLE ONLY dimkeeper.inputs ALTER COLUMN bytes SET STORAGE EXTERNAL;
CREATE TABLE dimkeeper.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);
CREATE SEQUENCE dimkeeper.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE dimkeeper.migrations_id_seq OWNED BY dimkeeper.migrations.id;
CREATE TABLE dimkeeper.outputs (
    batch_id bigint NOT NULL,
    n integer NOT NULL,
    page text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE dimkeeper.queue (
    batch_id bigint NOT NULL,
    dimension_id integer NOT NULL,
    request json NOT NULL,
    input uuid NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    seen_at timestamp with time zone,
    progress json
);
CREATE TABLE dimkeeper.rejects (
    batch_id bigint NOT NULL,
    "row" integer NOT NULL,
    line integer,
    "column" text,
    code text NOT NULL,
    message text NOT NULL,
    member uuid
);
CREATE TABLE dimkeeper.revisions (
    dimension_id integer NOT NULL,
    revision integer NOT NULL,
    definition json NOT NULL,
    sealed boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY dimkeeper.migrations ALTER COLUMN id SET DEFAULT nextval('dimkeeper.migrations_id_seq'::regclass);
INSERT INTO dim.backlog VALUES (0, NULL, NULL, '1900-01-01 00:00:00+00', '1900-01-01 00:00:00+00', false, NULL, false, false, false, '00000000-0000-0000-0000-000000000000');
INSERT INTO dim.backlog VALUES (1, 'a', 'A', '1900-01-01 00:00:00+00', NULL, true, 1, false, false, false, 'f6389d1d-84a8-5efc-22ed-e3a9df86b019');
INSERT INTO dim.customer VALUES (0, NULL, NULL, NULL, NULL, NULL, NULL, '1900-01-01 00:00:00+00', '1900-01-01 00:00:00+00', false, NULL, false, false, false, '00000000-0000-0000-0000-000000000000');
INSERT INTO dim.customer VALUES (1, 'a', 'EU', 'Zürich', NULL, '1', 1.50, '1900-01-01 00:00:00+00', '2024-01-04 00:00:00+00', false, 1, false, false, false, 'efa8f106-2a55-bc4c-97cf-92b8fa05a360');
INSERT INTO dim.customer VALUES (2, 'b', 'EU', 'Paris', NULL, '2', NULL, '1900-01-01 00:00:00+00', '2024-01-04 00:00:00+00', false, 1, false, false, false, '4fa24d9e-a9ae-9b38-6058-60cd13c11be5');
INSERT INTO dim.customer VALUES (3, 'c', 'US', 'Reno', NULL, '3', 3.00, '1900-01-01 00:00:00+00', '2024-01-05 00:00:00+00', false, 1, false, false, false, '29b0978a-8a1c-22f2-2c32-1d5926d2e5e3');
INSERT INTO dim.customer VALUES (7, 'c', 'US', 'Yuma', 'Reno', '33', 3.00, '2024-01-05 00:00:00+00', NULL, true, 2, false, false, false, '29b0978a-8a1c-22f2-2c32-1d5926d2e5e3');
INSERT INTO dim.customer VALUES (8, 'a', 'EU', 'Oops', 'Bern', '1', 1.50, '2024-01-08 00:00:00+00', '2024-01-08 00:00:00+00', false, NULL, false, false, true, 'efa8f106-2a55-bc4c-97cf-92b8fa05a360');
INSERT INTO dim.customer VALUES (6, 'a', 'EU', 'Bern', 'Zürich', '1', 1.50, '2024-01-04 00:00:00+00', NULL, true, 2, false, false, false, 'efa8f106-2a55-bc4c-97cf-92b8fa05a360');
INSERT INTO dim.customer VALUES (9, 'f', 'US', 'Ames', NULL, '7', 7.00, '1900-01-01 00:00:00+00', NULL, true, 1, false, false, false, 'e48d6a14-d3fe-245a-7a34-82b12f19f15a');
INSERT INTO dim.customer VALUES (4, 'd', 'US', 'Waco', NULL, NULL, 4.00, '1900-01-01 00:00:00+00', NULL, true, 1, false, false, false, '539e306d-e9c2-0fb9-8c74-e01c95999613');
INSERT INTO dim.customer VALUES (5, NULL, NULL, NULL, NULL, NULL, NULL, '1900-01-01 00:00:00+00', NULL, true, 1, false, false, false, '2f58cc0e-15a8-21cd-556c-4aede3fd5df7');
INSERT INTO dim.customer VALUES (10, 'ghost', NULL, NULL, NULL, NULL, NULL, '1900-01-01 00:00:00+00', NULL, true, 1, false, true, false, '8b657a51-ddc6-155e-7962-e8e861362408');
INSERT INTO dim.price VALUES (0, NULL, NULL, NULL, NULL, NULL, '1900-01-01', '1899-12-31', 'N', 'N', 0, '00000000-0000-0000-0000-000000000000');
INSERT INTO dim.price VALUES (1, 1, NULL, 9, false, '{"n": 1}', '1900-01-01', '2024-01-02', 'N', 'N', 1, 'd3e330e8-1f23-a98e-d729-0e5af2d36339');
INSERT INTO dim.price VALUES (2, 1, NULL, 9, false, '{"n": 1}', '2024-01-03', '9999-12-31', 'Y', 'N', 1, 'd3e330e8-1f23-a98e-d729-0e5af2d36339');
INSERT INTO dim.price VALUES (3, 1, 'x', 0.5, false, '{"n": 2}', '1900-01-01', '2024-01-03', 'N', 'N', 3, 'b317ba08-2b53-f6f6-3488-d5b41698f61b');
INSERT INTO dim.price VALUES (4, 1, 'x', 1, false, '{"n": 4}', '2024-01-04', '2024-01-05', 'N', 'N', 3, 'b317ba08-2b53-f6f6-3488-d5b41698f61b');
INSERT INTO dim.price VALUES (5, 1, 'x', 1.5, true, '{"n": 6}', '2024-01-06', '2024-01-07', 'N', 'N', 3, 'b317ba08-2b53-f6f6-3488-d5b41698f61b');
INSERT INTO dim.price VALUES (6, 1, 'x', 2, true, '{"n": 8}', '2024-01-08', '2024-01-09', 'N', 'N', 3, 'b317ba08-2b53-f6f6-3488-d5b41698f61b');
INSERT INTO dim.price VALUES (7, 1, 'x', 2.5, true, '{"n": 10}', '2024-01-10', '2024-01-11', 'N', 'N', 3, 'b317ba08-2b53-f6f6-3488-d5b41698f61b');
INSERT INTO dim.price VALUES (8, 1, 'x', 3, true, '{"n": 12}', '2024-01-12', '2024-01-13', 'N', 'N', 3, 'b317ba08-2b53-f6f6-3488-d5b41698f61b');
INSERT INTO dim.price VALUES (9, 1, 'x', 3.5, true, '{"n": 14}', '2024-01-14', '2024-01-15', 'N', 'N', 3, 'b317ba08-2b53-f6f6-3488-d5b41698f61b');
INSERT INTO dim.price VALUES (10, 1, 'x', 4, true, '{"n": 16}', '2024-01-16', '9999-12-31', 'Y', 'N', 3, 'b317ba08-2b53-f6f6-3488-d5b41698f61b');
INSERT INTO dim.product VALUES (0, NULL, NULL, NULL, '1900-01-01 00:00:00+00', '1900-01-01 00:00:00+00', false, NULL, false, false, false, '00000000-0000-0000-0000-000000000000', NULL);
INSERT INTO dim.product VALUES (10, 'p', 'Pen', 1, '2024-01-01 00:00:00+00', '2024-01-03 00:00:00+00', false, 1, false, false, false, '9ec8332f-13c9-1304-b9d3-0c24f839254f', NULL);
INSERT INTO dim.product VALUES (11, 'p', 'Pen', 2, '2024-01-03 00:00:00+00', '2024-01-05 00:00:00+00', false, 2, false, false, false, '9ec8332f-13c9-1304-b9d3-0c24f839254f', NULL);
INSERT INTO dim.product VALUES (13, 'p', 'Quill', 2, '2024-01-05 00:00:00+00', NULL, true, 3, false, false, false, '9ec8332f-13c9-1304-b9d3-0c24f839254f', NULL);
INSERT INTO dim.product VALUES (12, 'q', 'Ink', 3, '2024-01-01 00:00:00+00', '2024-01-07 00:00:00+00', false, 1, false, false, false, '975a5a68-4bb4-9bbe-f769-4ade8e658fcb', NULL);
INSERT INTO dim.product VALUES (14, 'q', 'Ink', 4, '2024-01-07 00:00:00+00', NULL, true, 2, false, false, false, '975a5a68-4bb4-9bbe-f769-4ade8e658fcb', NULL);
INSERT INTO dim.unused VALUES ('00000000-0000-0000-0000-000000000000', NULL, NULL, '1900-01-01 00:00:00+00', '1900-01-01 00:00:00+00', false, NULL, false, false, false, '00000000-0000-0000-0000-000000000000');
INSERT INTO dimkeeper.batches VALUES (1, 1, 'applied', 'snapshot', '2024-01-01 00:00:00+00', '2026-12-27 06:34:45.217102+00', NULL, NULL, 0, NULL, NULL, NULL, NULL, 1, '{"rows":{"received":5,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":5,"deleted":0,"versioned":0,"overwritten":0,"unchanged":0},"versions":{"inserted":5,"updated":0,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (2, 1, 'applied', 'snapshot', '2024-01-02 00:00:00+00', '2026-12-27 06:34:45.255651+00', NULL, NULL, 0, NULL, NULL, NULL, NULL, 2, '{"rows":{"received":5,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":0,"overwritten":0,"unchanged":5},"versions":{"inserted":0,"updated":0,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (3, 1, 'applied', 'snapshot', '2024-01-04 00:00:00+00', '2026-12-27 06:34:45.27723+00', NULL, '{"region":"EU"}', 3, NULL, NULL, NULL, NULL, 3, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":1,"versioned":1,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":2,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (4, 1, 'applied', 'incremental', '2024-01-05 00:00:00+00', '2026-12-27 06:34:45.312122+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 4, '{"rows":{"received":2,"rejected":1,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":1,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":1,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (5, 1, 'failed', 'incremental', '2024-01-05 00:00:00+00', '2026-12-27 06:34:45.341227+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"rows":{"received":1,"rejected":1,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":0,"overwritten":0,"unchanged":0},"versions":{"inserted":0,"updated":0,"retired":0}}', '[]', '{"code":"rows_rejected","detail":"1 row was rejected, and maxRejects is 0. The first is row 1, in id.","hint":"Nothing was changed. Correct the rows in `errors`, or raise maxRejects to load the others."}');
INSERT INTO dimkeeper.batches VALUES (6, 1, 'applied', 'incremental', '2024-01-07 00:00:00+00', '2026-12-27 06:34:45.377436+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":0,"overwritten":1,"unchanged":0},"versions":{"inserted":0,"updated":1,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (7, 1, 'reverted', 'incremental', '2024-01-08 00:00:00+00', '2026-12-27 06:34:45.418346+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 6, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":1,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":1,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (8, 1, 'applied', 'revert', '2026-12-27 06:34:45.444739+00', '2026-12-27 06:34:45.444739+00', NULL, NULL, NULL, NULL, 7, NULL, NULL, 7, '{"rows":{"received":0,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":1,"overwritten":0,"unchanged":0},"versions":{"inserted":0,"updated":1,"retired":1}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (9, 1, 'applied', 'incremental', '2024-01-09 00:00:00+00', '2026-12-27 06:34:45.47867+00', NULL, NULL, NULL, NULL, NULL, 'ninth', '033141db49873e7bb7fa7ef6e5eb2bd52b10f9217e4cbcd96a16b1338f74adae', 8, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":1,"deleted":0,"versioned":0,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":0,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (10, 2, 'applied', 'incremental', '2026-12-27 06:34:45.690396+00', '2026-12-27 06:34:45.690396+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9, '{"rows":{"received":2,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":1,"deleted":0,"versioned":0,"overwritten":0,"unchanged":0},"versions":{"inserted":2,"updated":0,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (11, 2, 'applied', 'incremental', '2026-12-27 06:34:45.718185+00', '2026-12-27 06:34:45.718185+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 10, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":1,"deleted":0,"versioned":0,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":0,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (12, 2, 'applied', 'incremental', '2026-12-27 06:34:45.752563+00', '2026-12-27 06:34:45.752563+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":1,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":1,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (13, 2, 'applied', 'incremental', '2026-12-27 06:34:45.776555+00', '2026-12-27 06:34:45.776555+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":1,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":1,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (14, 2, 'applied', 'incremental', '2026-12-27 06:34:45.793453+00', '2026-12-27 06:34:45.793453+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 13, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":1,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":1,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (15, 2, 'applied', 'incremental', '2026-12-27 06:34:45.81179+00', '2026-12-27 06:34:45.81179+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 14, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":1,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":1,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (16, 2, 'applied', 'incremental', '2026-12-27 06:34:45.824251+00', '2026-12-27 06:34:45.824251+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 15, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":1,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":1,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (17, 2, 'applied', 'incremental', '2026-12-27 06:34:45.851729+00', '2026-12-27 06:34:45.851729+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 16, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":1,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":1,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (18, 2, 'applied', 'incremental', '2026-12-27 06:34:45.866039+00', '2026-12-27 06:34:45.866039+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 17, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":1,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":1,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (19, 3, 'applied', 'import', '2026-12-27 06:34:45.912111+00', '2026-12-27 06:34:45.912111+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 18, '{"rows":{"received":3,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":2,"deleted":0,"versioned":0,"overwritten":0,"unchanged":0},"versions":{"inserted":3,"updated":0,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (20, 3, 'applied', 'incremental', '2024-01-05 00:00:00+00', '2026-12-27 06:34:45.936083+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 19, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":1,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":1,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (21, 3, 'applied', 'incremental', '2024-01-07 00:00:00+00', '2026-12-27 06:34:45.965676+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 20, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":1,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":1,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (22, 5, 'applied', 'incremental', '2024-01-01 00:00:00+00', '2026-12-27 06:34:46.07345+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 21, '{"rows":{"received":1,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":1,"deleted":0,"versioned":0,"overwritten":0,"unchanged":0},"versions":{"inserted":1,"updated":0,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (23, 5, 'queued', 'incremental', '2024-01-02 00:00:00+00', '2026-12-27 06:34:46.107308+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"rows":{"received":0,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":0,"overwritten":0,"unchanged":0},"versions":{"inserted":0,"updated":0,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.batches VALUES (24, 5, 'queued', 'incremental', '2024-01-03 00:00:00+00', '2026-12-27 06:34:46.13014+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"rows":{"received":0,"rejected":0,"duplicate":0,"late":0,"corrected":0},"members":{"new":0,"deleted":0,"versioned":0,"overwritten":0,"unchanged":0},"versions":{"inserted":0,"updated":0,"retired":0}}', '[]', NULL);
INSERT INTO dimkeeper.d1_changes VALUES ('efa8f106-2a55-bc4c-97cf-92b8fa05a360', 3, 0, 1, 'update', '{"valid_to":[null,"2024-01-04T00:00:00.000000Z"],"is_current":["true","false"]}');
INSERT INTO dimkeeper.d1_changes VALUES ('efa8f106-2a55-bc4c-97cf-92b8fa05a360', 3, 1, 6, 'insert', NULL);
INSERT INTO dimkeeper.d1_changes VALUES ('4fa24d9e-a9ae-9b38-6058-60cd13c11be5', 3, 3, 2, 'update', '{"valid_to":[null,"2024-01-04T00:00:00.000000Z"],"is_current":["true","false"]}');
INSERT INTO dimkeeper.d1_changes VALUES ('29b0978a-8a1c-22f2-2c32-1d5926d2e5e3', 4, 0, 3, 'update', '{"valid_to":[null,"2024-01-05T00:00:00.000000Z"],"is_current":["true","false"]}');
INSERT INTO dimkeeper.d1_changes VALUES ('29b0978a-8a1c-22f2-2c32-1d5926d2e5e3', 4, 1, 7, 'insert', NULL);
INSERT INTO dimkeeper.d1_changes VALUES ('29b0978a-8a1c-22f2-2c32-1d5926d2e5e3', 6, 0, 7, 'update', '{"phone":["3","33"]}');
INSERT INTO dimkeeper.d1_changes VALUES ('efa8f106-2a55-bc4c-97cf-92b8fa05a360', 7, 0, 6, 'update', '{"valid_to":[null,"2024-01-08T00:00:00.000000Z"],"is_current":["true","false"]}');
INSERT INTO dimkeeper.d1_changes VALUES ('efa8f106-2a55-bc4c-97cf-92b8fa05a360', 7, 1, 8, 'insert', NULL);
INSERT INTO dimkeeper.d1_changes VALUES ('efa8f106-2a55-bc4c-97cf-92b8fa05a360', 8, 0, 6, 'update', '{"valid_to":["2024-01-08T00:00:00.000000Z",null],"is_current":["false","true"]}');
INSERT INTO dimkeeper.d1_changes VALUES ('efa8f106-2a55-bc4c-97cf-92b8fa05a360', 8, 1, 8, 'retire', NULL);
INSERT INTO dimkeeper.d1_changes VALUES ('e48d6a14-d3fe-245a-7a34-82b12f19f15a', 9, 0, 9, 'insert', NULL);
INSERT INTO dimkeeper.d1_changes VALUES ('8b657a51-ddc6-155e-7962-e8e861362408', 0, 0, 10, 'insert', NULL);
INSERT INTO dimkeeper.d1_log VALUES ('efa8f106-2a55-bc4c-97cf-92b8fa05a360', 1, '2024-01-01 00:00:00+00', 0, NULL, NULL, '\x56e78399e9f10ed4', '[["a"],["EU","Zürich","1","1.5"]]');
INSERT INTO dimkeeper.d1_log VALUES ('4fa24d9e-a9ae-9b38-6058-60cd13c11be5', 1, '2024-01-01 00:00:00+00', 0, NULL, NULL, '\x3e34339ee5c529b2', '[["b"],["EU","Paris","2"]]');
INSERT INTO dimkeeper.d1_log VALUES ('29b0978a-8a1c-22f2-2c32-1d5926d2e5e3', 1, '2024-01-01 00:00:00+00', 0, NULL, NULL, '\x70fc5f81c8dadc02', '[["c"],["US","Reno","3","3"]]');
INSERT INTO dimkeeper.d1_log VALUES ('efa8f106-2a55-bc4c-97cf-92b8fa05a360', 3, '2024-01-04 00:00:00+00', 3, NULL, NULL, '\xf0b8be754a643b7b', '[["a"],["EU","Bern","1","1.5"]]');
INSERT INTO dimkeeper.d1_log VALUES ('29b0978a-8a1c-22f2-2c32-1d5926d2e5e3', 4, '2024-01-05 00:00:00+00', NULL, '2024-01-05 00:00:00+00', '2024-01-05 00:00:00+00', NULL, '[["c"],["US","Yuma","3","3"]]');
INSERT INTO dimkeeper.d1_log VALUES ('29b0978a-8a1c-22f2-2c32-1d5926d2e5e3', 6, '2024-01-07 00:00:00+00', NULL, '2024-01-07 00:00:00+00', '2024-01-07 00:00:00+00', NULL, '[["c"],[0,0,"33",0]]');
INSERT INTO dimkeeper.d1_log VALUES ('e48d6a14-d3fe-245a-7a34-82b12f19f15a', 9, '2024-01-09 00:00:00+00', NULL, '2024-01-09 00:00:00+00', '2024-01-09 00:00:00+00', NULL, '[["f"],["US","Ames","7","7"]]');
INSERT INTO dimkeeper.d1_members VALUES ('539e306d-e9c2-0fb9-8c74-e01c95999613', false, '2024-01-02 00:00:00+00', 9, '[["US","Waco",null,"4"],false,[],[["1900-01-01T00:00:00.000000Z",null,0,"US","Waco",null,null,"4"]]]', NULL, '{"attributes":["phone"],"key":false}');
INSERT INTO dimkeeper.d1_members VALUES ('2f58cc0e-15a8-21cd-556c-4aede3fd5df7', false, '2024-01-02 00:00:00+00', 9, '[[null,null,null,null],false,[],[["1900-01-01T00:00:00.000000Z",null,0,null,null,null,null,null]]]', NULL, '{"attributes":null,"key":true}');
INSERT INTO dimkeeper.d1_members VALUES ('8b657a51-ddc6-155e-7962-e8e861362408', true, NULL, NULL, NULL, NULL, NULL);
INSERT INTO dimkeeper.d1_restatements VALUES ('efa8f106-2a55-bc4c-97cf-92b8fa05a360', 3, 2, '2024-01-04 00:00:00+00', NULL, 1, 6);
INSERT INTO dimkeeper.d1_restatements VALUES ('4fa24d9e-a9ae-9b38-6058-60cd13c11be5', 3, 4, '2024-01-04 00:00:00+00', NULL, 2, NULL);
INSERT INTO dimkeeper.d1_restatements VALUES ('29b0978a-8a1c-22f2-2c32-1d5926d2e5e3', 4, 2, '2024-01-05 00:00:00+00', NULL, 3, 7);
INSERT INTO dimkeeper.d1_restatements VALUES ('efa8f106-2a55-bc4c-97cf-92b8fa05a360', 7, 2, '2024-01-08 00:00:00+00', NULL, 6, 8);
INSERT INTO dimkeeper.d1_restatements VALUES ('efa8f106-2a55-bc4c-97cf-92b8fa05a360', 8, 2, '2024-01-08 00:00:00+00', NULL, 8, 6);
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 11, 0, 3, 'insert', NULL);
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 12, 0, 3, 'update', '{"valid_to":["9999-12-31","2024-01-03"],"is_current":["Y","N"]}');
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 12, 1, 4, 'insert', NULL);
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 13, 0, 4, 'update', '{"valid_to":["9999-12-31","2024-01-05"],"is_current":["Y","N"]}');
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 13, 1, 5, 'insert', NULL);
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 14, 0, 5, 'update', '{"valid_to":["9999-12-31","2024-01-07"],"is_current":["Y","N"]}');
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 14, 1, 6, 'insert', NULL);
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 15, 0, 6, 'update', '{"valid_to":["9999-12-31","2024-01-09"],"is_current":["Y","N"]}');
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 15, 1, 7, 'insert', NULL);
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 16, 0, 7, 'update', '{"valid_to":["9999-12-31","2024-01-11"],"is_current":["Y","N"]}');
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 16, 1, 8, 'insert', NULL);
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 17, 0, 8, 'update', '{"valid_to":["9999-12-31","2024-01-13"],"is_current":["Y","N"]}');
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 17, 1, 9, 'insert', NULL);
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 18, 0, 9, 'update', '{"valid_to":["9999-12-31","2024-01-15"],"is_current":["Y","N"]}');
INSERT INTO dimkeeper.d2_changes VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 18, 1, 10, 'insert', NULL);
INSERT INTO dimkeeper.d2_log VALUES ('d3e330e8-1f23-a98e-d729-0e5af2d36339', 10, '2024-01-02 23:00:00+00', NULL, '2023-12-31 23:00:00+00', '2024-01-02 23:00:00+00', NULL, '[["1",null],["9","false","{\"n\":1}",{"t":"2023-12-31T23:00:00.000000Z","s":"1"}],[{"t":"2024-01-02T23:00:00.000000Z","s":"3","d":1}]]');
INSERT INTO dimkeeper.d2_log VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 11, '2024-01-01 23:00:00+00', NULL, '2024-01-01 23:00:00+00', '2024-01-01 23:00:00+00', NULL, '[["1","x"],["0.5","false","{\"n\":2}",{"t":"2024-01-01T23:00:00.000000Z","s":"2"}]]');
INSERT INTO dimkeeper.d2_log VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 12, '2024-01-03 23:00:00+00', NULL, '2024-01-03 23:00:00+00', '2024-01-03 23:00:00+00', NULL, '[["1","x"],["1","false","{\"n\":4}",{"t":"2024-01-03T23:00:00.000000Z","s":"4"}]]');
INSERT INTO dimkeeper.d2_log VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 13, '2024-01-05 23:00:00+00', NULL, '2024-01-05 23:00:00+00', '2024-01-05 23:00:00+00', NULL, '[["1","x"],["1.5","true","{\"n\":6}",{"t":"2024-01-05T23:00:00.000000Z","s":"6"}]]');
INSERT INTO dimkeeper.d2_log VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 14, '2024-01-07 23:00:00+00', NULL, '2024-01-07 23:00:00+00', '2024-01-07 23:00:00+00', NULL, '[["1","x"],["2","true","{\"n\":8}",{"t":"2024-01-07T23:00:00.000000Z","s":"8"}]]');
INSERT INTO dimkeeper.d2_log VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 15, '2024-01-09 23:00:00+00', NULL, '2024-01-09 23:00:00+00', '2024-01-09 23:00:00+00', NULL, '[["1","x"],["2.5","true","{\"n\":10}",{"t":"2024-01-09T23:00:00.000000Z","s":"10"}]]');
INSERT INTO dimkeeper.d2_log VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 16, '2024-01-11 23:00:00+00', NULL, '2024-01-11 23:00:00+00', '2024-01-11 23:00:00+00', NULL, '[["1","x"],["3","true","{\"n\":12}",{"t":"2024-01-11T23:00:00.000000Z","s":"12"}]]');
INSERT INTO dimkeeper.d2_log VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 17, '2024-01-13 23:00:00+00', NULL, '2024-01-13 23:00:00+00', '2024-01-13 23:00:00+00', NULL, '[["1","x"],["3.5","true","{\"n\":14}",{"t":"2024-01-13T23:00:00.000000Z","s":"14"}]]');
INSERT INTO dimkeeper.d2_log VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 18, '2024-01-15 23:00:00+00', NULL, '2024-01-15 23:00:00+00', '2024-01-15 23:00:00+00', NULL, '[["1","x"],["4","true","{\"n\":16}",{"t":"2024-01-15T23:00:00.000000Z","s":"16"}]]');
INSERT INTO dimkeeper.d2_marks VALUES ('d3e330e8-1f23-a98e-d729-0e5af2d36339', 2, 2, true, false);
INSERT INTO dimkeeper.d2_marks VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 3, 1, false, false);
INSERT INTO dimkeeper.d2_marks VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 4, 2, false, false);
INSERT INTO dimkeeper.d2_marks VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 5, 3, false, false);
INSERT INTO dimkeeper.d2_marks VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 6, 4, false, false);
INSERT INTO dimkeeper.d2_marks VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 7, 5, false, false);
INSERT INTO dimkeeper.d2_marks VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 8, 6, false, false);
INSERT INTO dimkeeper.d2_marks VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 9, 7, false, false);
INSERT INTO dimkeeper.d2_marks VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 10, 8, false, false);
INSERT INTO dimkeeper.d2_members VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', false, NULL, NULL, NULL, '{"time":"2024-01-11T22:59:59.999999Z","batch":0,"carry":[["2.5","true","{\"n\":10}"],false,[],[["2024-01-10",null,0,"2.5","true","{\"n\":10}"]]],"sightedAt":"2024-01-01T23:00:00.000000Z","listings":[]}', NULL);
INSERT INTO dimkeeper.d2_restatements VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 12, 2, '2024-01-04', NULL, 3, 4);
INSERT INTO dimkeeper.d2_restatements VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 13, 2, '2024-01-06', NULL, 4, 5);
INSERT INTO dimkeeper.d2_restatements VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 14, 2, '2024-01-08', NULL, 5, 6);
INSERT INTO dimkeeper.d2_restatements VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 15, 2, '2024-01-10', NULL, 6, 7);
INSERT INTO dimkeeper.d2_restatements VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 16, 2, '2024-01-12', NULL, 7, 8);
INSERT INTO dimkeeper.d2_restatements VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 17, 2, '2024-01-14', NULL, 8, 9);
INSERT INTO dimkeeper.d2_restatements VALUES ('b317ba08-2b53-f6f6-3488-d5b41698f61b', 18, 2, '2024-01-16', NULL, 9, 10);
INSERT INTO dimkeeper.d3_changes VALUES ('9ec8332f-13c9-1304-b9d3-0c24f839254f', 20, 0, 11, 'update', '{"valid_to":[null,"2024-01-05T00:00:00.000000Z"],"is_current":["true","false"]}');
INSERT INTO dimkeeper.d3_changes VALUES ('9ec8332f-13c9-1304-b9d3-0c24f839254f', 20, 1, 13, 'insert', NULL);
INSERT INTO dimkeeper.d3_changes VALUES ('975a5a68-4bb4-9bbe-f769-4ade8e658fcb', 21, 0, 12, 'update', '{"valid_to":[null,"2024-01-07T00:00:00.000000Z"],"is_current":["true","false"]}');
INSERT INTO dimkeeper.d3_changes VALUES ('975a5a68-4bb4-9bbe-f769-4ade8e658fcb', 21, 1, 14, 'insert', NULL);
INSERT INTO dimkeeper.d3_log VALUES ('975a5a68-4bb4-9bbe-f769-4ade8e658fcb', 21, '2024-01-07 00:00:00+00', NULL, '2024-01-07 00:00:00+00', '2024-01-07 00:00:00+00', NULL, '[["q"],["Ink","4"]]');
INSERT INTO dimkeeper.d3_members VALUES ('975a5a68-4bb4-9bbe-f769-4ade8e658fcb', false, '2024-01-01 00:00:00+00', 19, '[["Ink","3"],false,[null,null],[["2024-01-01T00:00:00.000000Z",null,0,"Ink","3"]]]', NULL, NULL);
INSERT INTO dimkeeper.d3_members VALUES ('9ec8332f-13c9-1304-b9d3-0c24f839254f', false, '2024-01-05 00:00:00+00', 20, '[["Quill","2"],false,[null,null],[["2024-01-01T00:00:00.000000Z","2024-01-03T00:00:00.000000Z",0,"Pen","1"],["2024-01-03T00:00:00.000000Z","2024-01-05T00:00:00.000000Z",0,"Pen","2"],["2024-01-05T00:00:00.000000Z",null,0,"Quill","2"]]]', NULL, NULL);
INSERT INTO dimkeeper.d3_restatements VALUES ('9ec8332f-13c9-1304-b9d3-0c24f839254f', 20, 2, '2024-01-05 00:00:00+00', NULL, 11, 13);
INSERT INTO dimkeeper.d3_restatements VALUES ('975a5a68-4bb4-9bbe-f769-4ade8e658fcb', 21, 2, '2024-01-07 00:00:00+00', NULL, 12, 14);
INSERT INTO dimkeeper.d5_log VALUES ('f6389d1d-84a8-5efc-22ed-e3a9df86b019', 22, '2024-01-01 00:00:00+00', NULL, '2024-01-01 00:00:00+00', '2024-01-01 00:00:00+00', NULL, '[["a"],["A"]]');
INSERT INTO dimkeeper.dimensions OVERRIDING SYSTEM VALUE VALUES (1, 'customer', 1, '{"businessKey":[{"name":"id","type":"text","exact":false,"source":"id","nullable":false}],"attributes":[{"name":"region","type":"text","exact":false,"source":"region","scd":"type2","fillNulls":false,"required":false,"discontinued":false},{"name":"city","type":"text","exact":false,"source":"city","scd":"type2","fillNulls":false,"required":false,"discontinued":false,"previousColumn":"prior_city"},{"name":"phone","type":"text","exact":false,"source":"phone","scd":"type1","fillNulls":false,"required":false,"discontinued":false},{"name":"credit","type":"decimal","precision":38,"scale":2,"source":"credit","scd":"type2","fillNulls":false,"required":false,"discontinued":false}],"table":{"schema":"dim","name":"customer","distribution":"local"},"columns":{"surrogateKey":"customer_sk","validFrom":"valid_from","validTo":"valid_to","current":"is_current","version":"version","deleted":"is_deleted","inferred":"is_inferred","retired":"is_retired","durableKey":null,"previousKey":null,"nextKey":null,"insertedAt":null,"updatedAt":null,"changedAt":null},"history":{"firstVersionFrom":"startOfTime","startOfTime":"1900-01-01T00:00:00.000000Z","allowFuture":false,"openEnd":null,"ends":"exclusive","flags":[true,false],"grain":"timestamp","timeZone":"UTC","onDelete":"close","onReappear":"revive","onLate":"splice"},"surrogateKeys":{"strategy":"sequence","start":"1","unknown":"0"},"source":{}}', 'd4d26cfa4ee278059aaf842e47a08005', 11, 8, 11, true, 1, 0, '2026-12-27 06:34:45.148557+00');
INSERT INTO dimkeeper.dimensions OVERRIDING SYSTEM VALUE VALUES (2, 'price', 1, '{"businessKey":[{"name":"shop","type":"integer","source":"shop","nullable":false},{"name":"sku","type":"text","exact":false,"source":"sku","nullable":true}],"attributes":[{"name":"amount","type":"float","source":"amount","scd":"type2","fillNulls":false,"required":false,"discontinued":false},{"name":"offer","type":"boolean","source":"offer","scd":"type2","fillNulls":false,"required":false,"discontinued":false},{"name":"tags","type":"json","source":"tags","scd":"type2","fillNulls":false,"required":false,"discontinued":false}],"table":{"schema":"dim","name":"price","distribution":"local"},"columns":{"surrogateKey":"price_sk","validFrom":"valid_from","validTo":"valid_to","current":"is_current","version":null,"deleted":null,"inferred":null,"retired":"is_retired","durableKey":"durable","previousKey":null,"nextKey":null,"insertedAt":null,"updatedAt":null,"changedAt":null},"history":{"firstVersionFrom":"startOfTime","startOfTime":"1900-01-01","allowFuture":false,"openEnd":"9999-12-31","ends":"inclusive","flags":["Y","N"],"grain":"date","timeZone":"Europe/Paris","onDelete":"deletedVersion","onReappear":"revive","onLate":"splice"},"surrogateKeys":{"strategy":"sequence","start":"1","unknown":"0"},"source":{"effectiveAt":"at","sequence":"seq","deletedWhen":{"field":"op","in":["D"]}}}', 'd069c0b4768fb8691e28fe6b9c041d48', 11, 17, 9, true, 10, 0, '2026-12-27 06:34:45.643789+00');
INSERT INTO dimkeeper.dimensions OVERRIDING SYSTEM VALUE VALUES (3, 'product', 2, '{"businessKey":[{"name":"sku","type":"text","exact":false,"source":"sku","nullable":false}],"attributes":[{"name":"title","type":"text","exact":false,"source":"title","scd":"type2","fillNulls":false,"required":false,"discontinued":false,"renamedFrom":"name"},{"name":"stock","type":"bigint","source":"stock","scd":"type2","fillNulls":false,"required":false,"discontinued":false},{"name":"colour","type":"text","exact":false,"source":"colour","scd":"type2","fillNulls":false,"required":false,"discontinued":false}],"table":{"schema":"dim","name":"product","distribution":"local"},"columns":{"surrogateKey":"product_sk","validFrom":"valid_from","validTo":"valid_to","current":"is_current","version":"version","deleted":"is_deleted","inferred":"is_inferred","retired":"is_retired","durableKey":null,"previousKey":null,"nextKey":null,"insertedAt":null,"updatedAt":null,"changedAt":null},"history":{"firstVersionFrom":"startOfTime","startOfTime":"1900-01-01T00:00:00.000000Z","allowFuture":false,"openEnd":null,"ends":"exclusive","flags":[true,false],"grain":"timestamp","timeZone":"UTC","onDelete":"close","onReappear":"revive","onLate":"splice"},"surrogateKeys":{"strategy":"sequence","start":"1","unknown":"0"},"source":{}}', 'bd1290affcdb5646547d8fc68e5e5ef1', 15, 20, 5, true, 19, 20, '2026-12-27 06:34:45.883561+00');
INSERT INTO dimkeeper.dimensions OVERRIDING SYSTEM VALUE VALUES (4, 'unused', 1, '{"businessKey":[{"name":"id","type":"text","exact":false,"source":"id","nullable":false}],"attributes":[{"name":"v","type":"text","exact":false,"source":"v","scd":"type2","fillNulls":false,"required":false,"discontinued":false}],"table":{"schema":"dim","name":"unused","distribution":"local"},"columns":{"surrogateKey":"unused_sk","validFrom":"valid_from","validTo":"valid_to","current":"is_current","version":"version","deleted":"is_deleted","inferred":"is_inferred","retired":"is_retired","durableKey":null,"previousKey":null,"nextKey":null,"insertedAt":null,"updatedAt":null,"changedAt":null},"history":{"firstVersionFrom":"startOfTime","startOfTime":"1900-01-01T00:00:00.000000Z","allowFuture":false,"openEnd":null,"ends":"exclusive","flags":[true,false],"grain":"timestamp","timeZone":"UTC","onDelete":"close","onReappear":"revive","onLate":"splice"},"surrogateKeys":{"strategy":"uuid","unknown":"00000000-0000-0000-0000-000000000000"},"source":{}}', 'e7cf0862ecc332f42195754b0f2f8482', 1, 0, 0, false, NULL, 0, '2026-12-27 06:34:46.021094+00');
INSERT INTO dimkeeper.dimensions OVERRIDING SYSTEM VALUE VALUES (5, 'backlog', 1, '{"businessKey":[{"name":"id","type":"text","exact":false,"source":"id","nullable":false}],"attributes":[{"name":"v","type":"text","exact":false,"source":"v","scd":"type2","fillNulls":false,"required":false,"discontinued":false}],"table":{"schema":"dim","name":"backlog","distribution":"local"},"columns":{"surrogateKey":"backlog_sk","validFrom":"valid_from","validTo":"valid_to","current":"is_current","version":"version","deleted":"is_deleted","inferred":"is_inferred","retired":"is_retired","durableKey":null,"previousKey":null,"nextKey":null,"insertedAt":null,"updatedAt":null,"changedAt":null},"history":{"firstVersionFrom":"startOfTime","startOfTime":"1900-01-01T00:00:00.000000Z","allowFuture":false,"openEnd":null,"ends":"exclusive","flags":[true,false],"grain":"timestamp","timeZone":"UTC","onDelete":"close","onReappear":"revive","onLate":"splice"},"surrogateKeys":{"strategy":"sequence","start":"1","unknown":"0"},"source":{}}', '3612e19c98a97df1d15273192de66aa5', 2, 21, 1, true, 22, 0, '2026-12-27 06:34:46.048526+00');
INSERT INTO dimkeeper.erasures OVERRIDING SYSTEM VALUE VALUES (1, 1, '539e306d-e9c2-0fb9-8c74-e01c95999613', '["phone"]', false, 1, NULL, '2026-12-27 06:34:45.499178+00');
INSERT INTO dimkeeper.erasures OVERRIDING SYSTEM VALUE VALUES (2, 1, '2f58cc0e-15a8-21cd-556c-4aede3fd5df7', NULL, true, 1, NULL, '2026-12-27 06:34:45.53542+00');
INSERT INTO dimkeeper.facts VALUES ('sales', '{"lookups":[{"dimension":"customer","key":["who"],"at":"when","include":{"town":"city"},"infer":true,"fallback":"unknown","as":"customer_sk"}],"drop":[]}');
INSERT INTO dimkeeper.inputs VALUES ('0dff9324-834b-47de-9551-171622e490b9', 0, '\x69642c760a612c420a');
INSERT INTO dimkeeper.inputs VALUES ('095e7993-65db-4c00-9cce-3c425703ff43', 0, '\x5b7b226964223a2261222c2276223a2243227d5d');
INSERT INTO dimkeeper.migrations VALUES (1, 1790000000000, 'Catalogue1790000000000');
INSERT INTO dimkeeper.outputs VALUES (9, 0, '[["new","9"]]', '2027-01-03 07:34:45.488808+00');
INSERT INTO dimkeeper.queue VALUES (24, 5, '{"parameters":{"mode":"incremental","asOf":"2024-01-03","missingFields":"fail","maxRejects":0,"maxDeleteRatio":0.2,"maxChangeRatio":1,"dryRun":false,"return":"summary"},"contentType":"application/json"}', '095e7993-65db-4c00-9cce-3c425703ff43', 0, NULL, NULL);
INSERT INTO dimkeeper.queue VALUES (23, 5, '{"parameters":{"mode":"incremental","asOf":"2024-01-02","missingFields":"fail","maxRejects":0,"maxDeleteRatio":0.2,"maxChangeRatio":1,"dryRun":false,"return":"summary"},"contentType":"text/csv"}', '0dff9324-834b-47de-9551-171622e490b9', 1, '2026-12-27 06:34:46.924839+00', '{"phase":"finishing","rows":1}');
INSERT INTO dimkeeper.rejects VALUES (5, 1, 2, 'id', 'missing_key', 'The key is empty. Fill it, or make this part of the key `nullable`.', NULL);
INSERT INTO dimkeeper.rejects VALUES (4, 2, 3, 'credit', 'invalid_value', 'The message was erased with its member.', '539e306d-e9c2-0fb9-8c74-e01c95999613');
INSERT INTO dimkeeper.revisions VALUES (1, 1, '{"businessKey":[{"name":"id","type":"text","exact":false,"source":"id","nullable":false}],"attributes":[{"name":"region","type":"text","exact":false,"source":"region","scd":"type2","fillNulls":false,"required":false,"discontinued":false},{"name":"city","type":"text","exact":false,"source":"city","scd":"type2","fillNulls":false,"required":false,"discontinued":false,"previousColumn":"prior_city"},{"name":"phone","type":"text","exact":false,"source":"phone","scd":"type1","fillNulls":false,"required":false,"discontinued":false},{"name":"credit","type":"decimal","precision":38,"scale":2,"source":"credit","scd":"type2","fillNulls":false,"required":false,"discontinued":false}],"table":{"schema":"dim","name":"customer","distribution":"local"},"columns":{"surrogateKey":"customer_sk","validFrom":"valid_from","validTo":"valid_to","current":"is_current","version":"version","deleted":"is_deleted","inferred":"is_inferred","retired":"is_retired","durableKey":null,"previousKey":null,"nextKey":null,"insertedAt":null,"updatedAt":null,"changedAt":null},"history":{"firstVersionFrom":"startOfTime","startOfTime":"1900-01-01T00:00:00.000000Z","allowFuture":false,"openEnd":null,"ends":"exclusive","flags":[true,false],"grain":"timestamp","timeZone":"UTC","onDelete":"close","onReappear":"revive","onLate":"splice"},"surrogateKeys":{"strategy":"sequence","start":"1","unknown":"0"},"source":{}}', false, '2026-12-27 06:34:45.148557+00');
INSERT INTO dimkeeper.revisions VALUES (2, 1, '{"businessKey":[{"name":"shop","type":"integer","source":"shop","nullable":false},{"name":"sku","type":"text","exact":false,"source":"sku","nullable":true}],"attributes":[{"name":"amount","type":"float","source":"amount","scd":"type2","fillNulls":false,"required":false,"discontinued":false},{"name":"offer","type":"boolean","source":"offer","scd":"type2","fillNulls":false,"required":false,"discontinued":false},{"name":"tags","type":"json","source":"tags","scd":"type2","fillNulls":false,"required":false,"discontinued":false}],"table":{"schema":"dim","name":"price","distribution":"local"},"columns":{"surrogateKey":"price_sk","validFrom":"valid_from","validTo":"valid_to","current":"is_current","version":null,"deleted":null,"inferred":null,"retired":"is_retired","durableKey":"durable","previousKey":null,"nextKey":null,"insertedAt":null,"updatedAt":null,"changedAt":null},"history":{"firstVersionFrom":"startOfTime","startOfTime":"1900-01-01","allowFuture":false,"openEnd":"9999-12-31","ends":"inclusive","flags":["Y","N"],"grain":"date","timeZone":"Europe/Paris","onDelete":"deletedVersion","onReappear":"revive","onLate":"splice"},"surrogateKeys":{"strategy":"sequence","start":"1","unknown":"0"},"source":{"effectiveAt":"at","sequence":"seq","deletedWhen":{"field":"op","in":["D"]}}}', false, '2026-12-27 06:34:45.643789+00');
INSERT INTO dimkeeper.revisions VALUES (3, 1, '{"businessKey":[{"name":"sku","type":"text","exact":false,"source":"sku","nullable":false}],"attributes":[{"name":"name","type":"text","exact":false,"source":"name","scd":"type2","fillNulls":false,"required":false,"discontinued":false},{"name":"stock","type":"integer","source":"stock","scd":"type2","fillNulls":false,"required":false,"discontinued":false}],"table":{"schema":"dim","name":"product","distribution":"local"},"columns":{"surrogateKey":"product_sk","validFrom":"valid_from","validTo":"valid_to","current":"is_current","version":"version","deleted":"is_deleted","inferred":"is_inferred","retired":"is_retired","durableKey":null,"previousKey":null,"nextKey":null,"insertedAt":null,"updatedAt":null,"changedAt":null},"history":{"firstVersionFrom":"startOfTime","startOfTime":"1900-01-01T00:00:00.000000Z","allowFuture":false,"openEnd":null,"ends":"exclusive","flags":[true,false],"grain":"timestamp","timeZone":"UTC","onDelete":"close","onReappear":"revive","onLate":"splice"},"surrogateKeys":{"strategy":"sequence","start":"1","unknown":"0"},"source":{}}', false, '2026-12-27 06:34:45.883561+00');
INSERT INTO dimkeeper.revisions VALUES (3, 2, '{"businessKey":[{"name":"sku","type":"text","exact":false,"source":"sku","nullable":false}],"attributes":[{"name":"title","type":"text","exact":false,"source":"title","scd":"type2","fillNulls":false,"required":false,"discontinued":false,"renamedFrom":"name"},{"name":"stock","type":"bigint","source":"stock","scd":"type2","fillNulls":false,"required":false,"discontinued":false},{"name":"colour","type":"text","exact":false,"source":"colour","scd":"type2","fillNulls":false,"required":false,"discontinued":false}],"table":{"schema":"dim","name":"product","distribution":"local"},"columns":{"surrogateKey":"product_sk","validFrom":"valid_from","validTo":"valid_to","current":"is_current","version":"version","deleted":"is_deleted","inferred":"is_inferred","retired":"is_retired","durableKey":null,"previousKey":null,"nextKey":null,"insertedAt":null,"updatedAt":null,"changedAt":null},"history":{"firstVersionFrom":"startOfTime","startOfTime":"1900-01-01T00:00:00.000000Z","allowFuture":false,"openEnd":null,"ends":"exclusive","flags":[true,false],"grain":"timestamp","timeZone":"UTC","onDelete":"close","onReappear":"revive","onLate":"splice"},"surrogateKeys":{"strategy":"sequence","start":"1","unknown":"0"},"source":{}}', false, '2026-12-27 06:34:45.995026+00');
INSERT INTO dimkeeper.revisions VALUES (4, 1, '{"businessKey":[{"name":"id","type":"text","exact":false,"source":"id","nullable":false}],"attributes":[{"name":"v","type":"text","exact":false,"source":"v","scd":"type2","fillNulls":false,"required":false,"discontinued":false}],"table":{"schema":"dim","name":"unused","distribution":"local"},"columns":{"surrogateKey":"unused_sk","validFrom":"valid_from","validTo":"valid_to","current":"is_current","version":"version","deleted":"is_deleted","inferred":"is_inferred","retired":"is_retired","durableKey":null,"previousKey":null,"nextKey":null,"insertedAt":null,"updatedAt":null,"changedAt":null},"history":{"firstVersionFrom":"startOfTime","startOfTime":"1900-01-01T00:00:00.000000Z","allowFuture":false,"openEnd":null,"ends":"exclusive","flags":[true,false],"grain":"timestamp","timeZone":"UTC","onDelete":"close","onReappear":"revive","onLate":"splice"},"surrogateKeys":{"strategy":"uuid","unknown":"00000000-0000-0000-0000-000000000000"},"source":{}}', false, '2026-12-27 06:34:46.021094+00');
INSERT INTO dimkeeper.revisions VALUES (5, 1, '{"businessKey":[{"name":"id","type":"text","exact":false,"source":"id","nullable":false}],"attributes":[{"name":"v","type":"text","exact":false,"source":"v","scd":"type2","fillNulls":false,"required":false,"discontinued":false}],"table":{"schema":"dim","name":"backlog","distribution":"local"},"columns":{"surrogateKey":"backlog_sk","validFrom":"valid_from","validTo":"valid_to","current":"is_current","version":"version","deleted":"is_deleted","inferred":"is_inferred","retired":"is_retired","durableKey":null,"previousKey":null,"nextKey":null,"insertedAt":null,"updatedAt":null,"changedAt":null},"history":{"firstVersionFrom":"startOfTime","startOfTime":"1900-01-01T00:00:00.000000Z","allowFuture":false,"openEnd":null,"ends":"exclusive","flags":[true,false],"grain":"timestamp","timeZone":"UTC","onDelete":"close","onReappear":"revive","onLate":"splice"},"surrogateKeys":{"strategy":"sequence","start":"1","unknown":"0"},"source":{}}', false, '2026-12-27 06:34:46.048526+00');
SELECT pg_catalog.setval('dimkeeper.batch_ids', 24, true);
SELECT pg_catalog.setval('dimkeeper.dimensions_id_seq', 5, true);
SELECT pg_catalog.setval('dimkeeper.erasures_id_seq', 2, true);
SELECT pg_catalog.setval('dimkeeper.feed_positions', 21, true);
SELECT pg_catalog.setval('dimkeeper.migrations_id_seq', 1, true);
ALTER TABLE ONLY dim.backlog
    ADD CONSTRAINT backlog_pkey PRIMARY KEY (backlog_sk);
ALTER TABLE ONLY dim.customer
    ADD CONSTRAINT customer_pkey PRIMARY KEY (customer_sk);
ALTER TABLE ONLY dim.price
    ADD CONSTRAINT price_pkey PRIMARY KEY (price_sk);
ALTER TABLE ONLY dim.product
    ADD CONSTRAINT product_pkey PRIMARY KEY (product_sk);
ALTER TABLE ONLY dim.unused
    ADD CONSTRAINT unused_pkey PRIMARY KEY (unused_sk);
ALTER TABLE ONLY dimkeeper.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);
ALTER TABLE ONLY dimkeeper.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY dimkeeper.d1_marks
    ADD CONSTRAINT d1_marks_pkey PRIMARY KEY (member, surrogate_key);
ALTER TABLE ONLY dimkeeper.d1_members
    ADD CONSTRAINT d1_members_pkey PRIMARY KEY (member);
ALTER TABLE ONLY dimkeeper.d2_marks
    ADD CONSTRAINT d2_marks_pkey PRIMARY KEY (member, surrogate_key);
ALTER TABLE ONLY dimkeeper.d2_members
    ADD CONSTRAINT d2_members_pkey PRIMARY KEY (member);
ALTER TABLE ONLY dimkeeper.d3_marks
    ADD CONSTRAINT d3_marks_pkey PRIMARY KEY (member, surrogate_key);
ALTER TABLE ONLY dimkeeper.d3_members
    ADD CONSTRAINT d3_members_pkey PRIMARY KEY (member);
ALTER TABLE ONLY dimkeeper.d4_marks
    ADD CONSTRAINT d4_marks_pkey PRIMARY KEY (member, surrogate_key);
ALTER TABLE ONLY dimkeeper.d4_members
    ADD CONSTRAINT d4_members_pkey PRIMARY KEY (member);
ALTER TABLE ONLY dimkeeper.d5_marks
    ADD CONSTRAINT d5_marks_pkey PRIMARY KEY (member, surrogate_key);
ALTER TABLE ONLY dimkeeper.d5_members
    ADD CONSTRAINT d5_members_pkey PRIMARY KEY (member);
ALTER TABLE ONLY dimkeeper.dimensions
    ADD CONSTRAINT dimensions_name_key UNIQUE (name);
ALTER TABLE ONLY dimkeeper.dimensions
    ADD CONSTRAINT dimensions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY dimkeeper.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (id);
ALTER TABLE ONLY dimkeeper.facts
    ADD CONSTRAINT facts_pkey PRIMARY KEY (name);
ALTER TABLE ONLY dimkeeper.inputs
    ADD CONSTRAINT inputs_pkey PRIMARY KEY (input, n);
ALTER TABLE ONLY dimkeeper.outputs
    ADD CONSTRAINT outputs_pkey PRIMARY KEY (batch_id, n);
ALTER TABLE ONLY dimkeeper.queue
    ADD CONSTRAINT queue_input_key UNIQUE (input);
ALTER TABLE ONLY dimkeeper.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (batch_id);
ALTER TABLE ONLY dimkeeper.rejects
    ADD CONSTRAINT rejects_pkey PRIMARY KEY (batch_id, "row");
ALTER TABLE ONLY dimkeeper.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (dimension_id, revision);
CREATE INDEX dk_1_key ON dim.customer USING btree (id, valid_from);
CREATE INDEX dk_1_member ON dim.customer USING btree (dk_member, valid_from);
CREATE INDEX dk_2_key ON dim.price USING btree (shop, sku, valid_from);
CREATE INDEX dk_2_member ON dim.price USING btree (dk_member, valid_from);
CREATE INDEX dk_3_key ON dim.product USING btree (sku, valid_from);
CREATE INDEX dk_3_member ON dim.product USING btree (dk_member, valid_from);
CREATE INDEX dk_5_key ON dim.backlog USING btree (id, valid_from);
CREATE INDEX dk_5_member ON dim.backlog USING btree (dk_member, valid_from);
CREATE INDEX batches_dimension_id_as_of_id_idx ON dimkeeper.batches USING btree (dimension_id, as_of, id) WHERE (mode = 'snapshot'::text);
CREATE INDEX batches_dimension_id_id_idx ON dimkeeper.batches USING btree (dimension_id, id);
CREATE INDEX batches_dimension_id_idempotency_key_idx ON dimkeeper.batches USING btree (dimension_id, idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE INDEX batches_dimension_id_position_idx ON dimkeeper.batches USING btree (dimension_id, "position") WHERE ("position" IS NOT NULL);
CREATE INDEX d1_changes_batch_n_idx ON dimkeeper.d1_changes USING btree (batch, n);
CREATE INDEX d1_changes_member_idx ON dimkeeper.d1_changes USING btree (member);
CREATE INDEX d1_log_batch_idx ON dimkeeper.d1_log USING brin (batch);
CREATE INDEX d1_log_member ON dimkeeper.d1_log USING btree (member, "time");
CREATE INDEX d1_restatements_batch_n_idx ON dimkeeper.d1_restatements USING btree (batch, n);
CREATE INDEX d2_changes_batch_n_idx ON dimkeeper.d2_changes USING btree (batch, n);
CREATE INDEX d2_changes_member_idx ON dimkeeper.d2_changes USING btree (member);
CREATE INDEX d2_log_batch_idx ON dimkeeper.d2_log USING brin (batch);
CREATE INDEX d2_log_member ON dimkeeper.d2_log USING btree (member, "time");
CREATE INDEX d2_restatements_batch_n_idx ON dimkeeper.d2_restatements USING btree (batch, n);
CREATE INDEX d3_changes_batch_n_idx ON dimkeeper.d3_changes USING btree (batch, n);
CREATE INDEX d3_changes_member_idx ON dimkeeper.d3_changes USING btree (member);
CREATE INDEX d3_log_batch_idx ON dimkeeper.d3_log USING brin (batch);
CREATE INDEX d3_log_member ON dimkeeper.d3_log USING btree (member, "time");
CREATE INDEX d3_restatements_batch_n_idx ON dimkeeper.d3_restatements USING btree (batch, n);
CREATE INDEX d4_changes_batch_n_idx ON dimkeeper.d4_changes USING btree (batch, n);
CREATE INDEX d4_changes_member_idx ON dimkeeper.d4_changes USING btree (member);
CREATE INDEX d4_log_batch_idx ON dimkeeper.d4_log USING brin (batch);
CREATE INDEX d4_restatements_batch_n_idx ON dimkeeper.d4_restatements USING btree (batch, n);
CREATE INDEX d5_changes_batch_n_idx ON dimkeeper.d5_changes USING btree (batch, n);
CREATE INDEX d5_changes_member_idx ON dimkeeper.d5_changes USING btree (member);
CREATE INDEX d5_log_batch_idx ON dimkeeper.d5_log USING brin (batch);
CREATE INDEX d5_log_member ON dimkeeper.d5_log USING btree (member, "time");
CREATE INDEX d5_restatements_batch_n_idx ON dimkeeper.d5_restatements USING btree (batch, n);
CREATE INDEX erasures_dimension_id_member_idx ON dimkeeper.erasures USING btree (dimension_id, member);
CREATE INDEX queue_dimension_id_batch_id_idx ON dimkeeper.queue USING btree (dimension_id, batch_id);
CREATE INDEX rejects_member_idx ON dimkeeper.rejects USING btree (member) WHERE (member IS NOT NULL);
ALTER TABLE ONLY dimkeeper.batches
    ADD CONSTRAINT batches_dimension_id_fkey FOREIGN KEY (dimension_id) REFERENCES dimkeeper.dimensions(id) ON DELETE CASCADE;
ALTER TABLE ONLY dimkeeper.erasures
    ADD CONSTRAINT erasures_dimension_id_fkey FOREIGN KEY (dimension_id) REFERENCES dimkeeper.dimensions(id) ON DELETE CASCADE;
ALTER TABLE ONLY dimkeeper.inputs
    ADD CONSTRAINT inputs_input_fkey FOREIGN KEY (input) REFERENCES dimkeeper.queue(input) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY dimkeeper.queue
    ADD CONSTRAINT queue_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES dimkeeper.batches(id) ON DELETE CASCADE;
ALTER TABLE ONLY dimkeeper.revisions
    ADD CONSTRAINT revisions_dimension_id_fkey FOREIGN KEY (dimension_id) REFERENCES dimkeeper.dimensions(id) ON DELETE CASCADE;
