fact_folders = []
foreach name : ['base', 'ir', 'rules', 'project', 'front', 'cache', 'patch', 'extract']
  fact_folders += meson.project_source_root() / 'lib' / name
endforeach
digest_sources = [find_program('python3'), files('digest_sources.py')]
source_digest = custom_target(
  'source_digest',
  output: 'source_digest.c',
  depfile: 'source_digest.d',
  command: [digest_sources, 'es_tool_source_digest', '@OUTPUT@', '@DEPFILE@', fact_folders],
)

extract_needs = [base_dep, ir_dep, rules_dep, project_dep, front_dep, cache_dep, patch_dep]
extract_lib = static_library(
  'es_extract',
  files('extract.c', 'parse.c', 'plan.c', 'preambles.c', 'templates.c', 'tool.c', 'worker.c', 'workers.c'),
  source_digest,
  dependencies: extract_needs,
)
extract_dep = declare_dependency(link_with: extract_lib, dependencies: extract_needs)
