table: { schema: mart, name: sales }
lookups:
  - { dimension: customer, key: [customer_id], at: ordered_at, infer: true }
