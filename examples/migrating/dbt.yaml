businessKey:
  - { name: cust_id, type: text }
attributes:
  - { name: city, type: text }
  - { name: phone, type: text }
columns:
  surrogateKey: dbt_scd_id
  validFrom: dbt_valid_from
  validTo: dbt_valid_to
  insertedAt: dbt_updated_at
  current: null
  version: null
  deleted: null
  inferred: null
  retired: null
history: { firstVersionFrom: observed, onDelete: close }
surrogateKeys: { strategy: uuid, unknown: null }
