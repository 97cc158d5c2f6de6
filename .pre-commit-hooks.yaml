# For https://pre-commit.com. esaudit must be on PATH. It follows calls across files, so it takes no file names.
- id: esaudit
  name: esaudit
  description: Checks the exception-safety levels of the staged C++ code against the baseline.
  entry: esaudit hook run
  language: system
  stages: [commit, merge-commit, manual] # the names that versions before 3.2 know, too
  pass_filenames: false
  always_run: true
  require_serial: true
  verbose: true # or a commit that outran the time budget would show only as "Passed"
