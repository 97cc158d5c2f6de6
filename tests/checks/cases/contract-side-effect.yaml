contracts: [CHECK]
