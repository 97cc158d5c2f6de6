exceptions:
  std::bad_alloc: std::exception
models:
  - {match: 'std::(move|forward)', shape: '\([^,]*\)', does: 'set result &arg0'}
