checks_needs = [base_dep, results_dep, rules_dep, analysis_dep]
checks_sources = files(
  'defect.c',
  'documented_guarantee.c',
  'escape.c',
  'missing_noexcept.c',
  'parts.c',
  'possible_defect.c',
  'promise.c',
  'run.c',
  'swallowed_defect.c',
  'table.c',
  'throw_across_boundary.c',
  'throw_in_noexcept.c',
  'throw_on_unwind.c',
  'unauthorised_writer.c',
  'validate_first.c',
)
checks_lib = static_library('es_checks', checks_sources, dependencies: checks_needs)
checks_dep = declare_dependency(link_with: checks_lib, dependencies: checks_needs)
