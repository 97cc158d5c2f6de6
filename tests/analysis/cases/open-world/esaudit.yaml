world: open
