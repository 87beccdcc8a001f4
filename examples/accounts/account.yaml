businessKey: [{ name: account_no, type: text }]
attributes: [{ name: tier, type: text }]
columns: { durableKey: durable_key, survivorKey: survivor_key }
