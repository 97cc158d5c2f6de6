functions:
  - {match: 'trusted::lambda', effect: strong}
  - {match: '.*sted::lambda', effect: nothrow}
