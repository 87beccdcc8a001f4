businessKey:
  - { name: employee_id, type: text }
attributes:
  - { name: department, type: text }
  - { name: salary, type: integer, fedBy: payroll, source: ANNUAL }
sources:
  payroll: { key: [EMPNO], effectiveAt: PAY_DATE }
history: { grain: date, firstVersionFrom: observed }
columns: { version: null, deleted: null, inferred: null }
