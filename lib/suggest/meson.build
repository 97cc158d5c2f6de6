suggest_needs = [base_dep, results_dep, rules_dep, analysis_dep]
suggest_sources = files(
  'companions.c',
  'fields.c',
  'flags.c',
  'mining.c',
  'pairs.c',
  'profile.c',
  'setters.c',
  'suggest.c',
  'trial.c',
  'unknown_callees.c',
  'words.c',
  'writers.c',
)
suggest_lib = static_library('es_suggest', suggest_sources, dependencies: suggest_needs)
suggest_dep = declare_dependency(link_with: suggest_lib, dependencies: suggest_needs)
