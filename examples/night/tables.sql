CREATE SCHEMA staging;
CREATE TABLE staging.customers (customer_id text PRIMARY KEY, city text, updated_at timestamptz);
INSERT INTO staging.customers VALUES ('C1', 'Austin', '2024-01-01'), ('C2', 'Leeds', '2024-01-01');

CREATE SCHEMA mart;
CREATE TABLE mart.sales (customer_id text, ordered_at timestamptz, amount numeric(12, 2), customer_sk bigint);
CREATE INDEX ON mart.sales (customer_sk);
INSERT INTO mart.sales VALUES ('C1', '2024-02-10', 12.50), ('C1', '2024-03-20', 7.25), ('C3', '2024-03-21', 41);
