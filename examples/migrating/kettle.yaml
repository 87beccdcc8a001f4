businessKey:
  - { name: cust_id, type: text }
attributes:
  - { name: city, type: text } # Insert
  - { name: phone, type: text, scd: type1All } # Punch through
columns:
  {
    surrogateKey: cust_tk,
    validFrom: date_from,
    validTo: date_to,
    current: null,
    deleted: null,
    inferred: null,
    retired: null,
  }
history: { startOfTime: 1900-01-01, openEnd: '2199-12-31 23:59:59.999', onDelete: ignore }
