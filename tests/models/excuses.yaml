uncovered: []
known: []
