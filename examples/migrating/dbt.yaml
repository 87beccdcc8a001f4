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
  deleted: dbt_is_deleted
  inferred: null
  retired: null
history:
  firstVersionFrom: observed
  flags: ['True', 'False']
  # For hard_deletes: new_record. Use close for invalidate, and ignore for ignore.
  onDelete: deletedVersion
# For the timestamp strategy. Leave it out if the snapshot has no updated_at.
source: { effectiveAt: updated_at }
surrogateKeys: { strategy: uuid }
