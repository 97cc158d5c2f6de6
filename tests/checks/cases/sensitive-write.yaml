invariants:
  - name: seats
    fields: ['Hall::seat', 'Hall::taken']
    inferred: ['Hall::taken']
    restored_by: ['Hall::reseat']
    predicted_by: ['Hall::(is_free|require_free)']
  - name: titles
    fields: ['Hall::title', 'Hall::banner']
    inferred: ['Hall::banner']
    restored_by: ['Hall::repaint']
  - name: prices
    fields: ['Hall::price', 'Hall::total']
    inferred: ['Hall::total']
    restored_by: ['Hall::recount']
