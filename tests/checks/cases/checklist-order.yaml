checklists: [{steps: order, scope: Phase, reset: [rewind]}]
