functions:
  - {match: die, effect: terminates}
  - {match: note, effect: nothrow, mutates: [global]}
  - {match: load, effect: basic, mutates: [arg1]}
  - {match: poke, effect: strong, mutates: [arg0]}
  - {match: cost, effect: strong, mutates: []}
  - {match: grab, effect: strong, mutates: []}
macros:
  - {match: TRACE, effect: ignore}
  - {match: MUST, effect: terminates}
  - {match: QUIET, effect: nothrow}
allocators:
  - {match: Safe, failure: terminates}
guards:
  - {match: OnFail, runs: on-throw, dismiss: 'off'}
  - {match: OnExit, runs: on-exit}
types:
  - {match: Own, like: 'std::unique_ptr'}
  - {match: Vec, like: 'std::vector'}
pairs:
  - {acquire: begin_batch, release: end_batch}
  - {acquire: grab, release: drop}
by_design:
  - {match: 'K::designed', reason: agreed}
unobservable: ['K::hits']
