invariants:
  - {name: parallel, fields: ['T::keys', 'T::vals']}
  - {name: sum, fields: ['C::xs', 'C::sum'], restored_by: ['C::fix']}
  - {name: sides, fields: ['Books::left', 'Books::right']}
