checks: {throwing-initialiser: error}
