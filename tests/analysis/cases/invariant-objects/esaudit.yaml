invariants:
  - {name: totals, fields: ['Account::debit', 'Account::credit']}
