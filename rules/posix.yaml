models:
  - {match: 'abort', does: 'terminate'}
