include: ['src/**/*.cpp']

functions:
  # Defined in a library whose source is not part of this build.
  - {match: 'journal::append', effect: nothrow, mutates: [global]}

unobservable: ['shop::Catalog::lookups_']
