invariants:
  - {name: totals, fields: ['Order::lines', 'Order::total'], inferred: ['Order::total']}
read_only:
  - {match: '(.*::)?(find|calc)_\w+', significant: ['Customer::.*']}
unobservable: ['Customer::lookups']
