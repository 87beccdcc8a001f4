businessKey:
  - { name: CustID, type: text }
attributes:
  - { name: City, type: text } # Historical attribute
  - { name: Phone, type: text, scd: type1 } # Changing attribute
columns:
  {
    surrogateKey: CustomerKey,
    validFrom: StartDate,
    validTo: EndDate,
    inferred: InferredMember,
    current: null,
    version: null,
    deleted: null,
    retired: null,
  }
history: { flags: [1, 0], firstVersionFrom: observed, onDelete: ignore }
surrogateKeys: { unknown: -1 }
