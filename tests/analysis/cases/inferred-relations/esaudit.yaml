types:
  - {match: 'Row', like: 'std::vector'}
