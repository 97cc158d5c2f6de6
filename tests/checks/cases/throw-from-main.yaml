checks: {throw-from-main: error}
