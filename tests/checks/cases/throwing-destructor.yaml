checks: {throwing-destructor: error}
