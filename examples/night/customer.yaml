businessKey:
  - { name: customer_id, type: text }
attributes:
  - { name: city, type: text }
source:
  effectiveAt: updated_at
  table: { schema: staging, name: customers, cursor: { field: updated_at, lag: PT10M } }
