businessKey:
  - { name: region_code, type: text }
attributes:
  - { name: manager, type: text }
source: { effectiveAt: since }
