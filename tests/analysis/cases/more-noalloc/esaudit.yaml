allocation: terminates
