businessKey:
  - { name: Cust ID, type: text }
attributes:
  - { name: City, type: text } # Type II
  - { name: Phone, type: text, scd: type1 } # Type I
columns:
  surrogateKey: DW_Id
  validFrom: SCD From DateTime
  validTo: SCD To DateTime
  current: SCD Is Current
  deleted: SCD Is TombStone
  version: null
  inferred: null
  retired: null
history: { openEnd: 9999-12-31, flags: [1, 0], onDelete: markDeleted }
