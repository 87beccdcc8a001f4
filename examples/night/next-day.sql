UPDATE staging.customers SET city = 'Portland', updated_at = '2024-03-15' WHERE customer_id = 'C1';
INSERT INTO staging.customers VALUES ('C3', 'Pune', '2024-03-21');
INSERT INTO mart.sales VALUES ('C2', '2024-03-22', 80);
