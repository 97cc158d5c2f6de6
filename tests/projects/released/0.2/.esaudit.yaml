# The configuration of esaudit. Paths and globs start from this folder.

# The compilation database or its folder. By default: the one here or in a build folder.
#compile_commands: 'build/compile_commands.json'

# The files whose functions get a row. By default: the project's source files, without headers.
#include: ['src/**/*.cpp', 'include/**/*.h']

# Files that get no rows, and supply no overriders or instantiations: tests, mocks, vendored code.
#exclude: ['tests/**', 'third_party/**']

# The levels on record. Keep the file in version control.
#baseline: baselines/esaudit.tsv

# With `terminates`, running out of memory is no throw point.
#allocation: throws

# What esaudit cannot see. `esaudit explain NAME` prints the rule that would settle each assumption.
# `match` is a PCRE2 pattern for a whole qualified name; later rules win.
#functions:
#  - {match: 'journal::append', effect: nothrow, mutates: [global]}
#  - {match: 'die', effect: terminates}
#macros:
#  - {match: 'VALIDATE_.*', effect: ignore}
#allocators:
#  - {match: 'SafeAllocator', failure: terminates}

# State whose change does not count as a mutation: statistics, caches, logs.
#unobservable: ['Stats::hits_', 'log::.*']
