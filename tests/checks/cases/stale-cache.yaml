invariants:
  - name: shelves
    fields: ['Book::shelf', 'Library::by_shelf']
    inferred: ['Library::by_shelf']
    restored_by: ['Library::reindex']
  - name: speed
    fields: ['Cart::speed', 'Model::speed']
    inferred: ['Model::speed']
    writers: ['Cart::.*']
