embed_packs = [find_program('python3'), files('embed_packs.py')]
built_in_packs = custom_target(
  'built_in_packs',
  output: 'built_in_packs.c',
  depfile: 'built_in_packs.d',
  command: [embed_packs, meson.project_source_root() / 'rules', '@OUTPUT@', '@DEPFILE@'],
)

rules_sources = files(
  'contracts.c',
  'conventions.c',
  'document.c',
  'index.c',
  'load.c',
  'loosened.c',
  'lookup.c',
  'models.c',
  'pattern.c',
  'prefixes.c',
  'reader.c',
  'requirements.c',
  'schema.c',
  'standards.c',
  'steps.c',
)
rules_needs = [base_dep, results_dep, pcre2, yaml]
rules_lib = static_library('es_rules', rules_sources, built_in_packs, dependencies: rules_needs)
rules_dep = declare_dependency(link_with: rules_lib, dependencies: rules_needs)
