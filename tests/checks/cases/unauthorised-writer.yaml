invariants:
  - {name: a slot counts its items, fields: ['Slot::count', 'Item::slot'], writers: [transfer]}
  - {name: anyone may label, fields: ['Slot::label']}
