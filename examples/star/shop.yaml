businessKey:
  - { name: shop_id, type: text }
attributes:
  - { name: name, type: text, scd: type1All }
  - { name: region, type: text, references: region }
source: { effectiveAt: since }
