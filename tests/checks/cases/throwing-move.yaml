checks: {throwing-move: error}
