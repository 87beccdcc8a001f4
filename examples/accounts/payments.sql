CREATE TABLE payments (account_no text, paid_at timestamptz, amount numeric);
INSERT INTO payments VALUES
  ('A-100', '2024-02-10', 10),
  ('N-900', '2024-02-20', 20),
  ('A-100', '2024-03-10', 30),
  ('N-900', '2024-03-20', 40),
  ('A-200', '2024-03-20', 5);
