businessKey:
  - { name: CUST_ID, type: text }
attributes:
  - { name: CITY, type: text }
  - { name: PHONE, type: text, scd: type1 }
columns:
  {
    surrogateKey: CUST_SK,
    validFrom: EFF_DATE,
    validTo: EXP_DATE,
    current: CURR_IND,
    version: null,
    deleted: null,
    inferred: null,
    retired: null,
  }
history: { grain: date, openEnd: 2099-12-31, flags: ['Y', 'N'], firstVersionFrom: observed, onDelete: ignore }
