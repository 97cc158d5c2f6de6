# The names that the checks of the fonline pack look for: see docs/packs/fonline-checks.md.
checks: {}
