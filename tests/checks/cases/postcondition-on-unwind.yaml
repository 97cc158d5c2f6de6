contracts: [{match: ENSURE, checked: on-exit}]
