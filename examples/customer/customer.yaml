businessKey:
  - { name: customer_id, type: text }
attributes:
  - { name: name, type: text, scd: type1All }
  - { name: city, type: text }
  - { name: segment, type: text }
  - { name: credit_limit, type: decimal, precision: 12, scale: 2 }
