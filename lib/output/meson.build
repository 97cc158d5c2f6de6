# The scripts are joined in this order.
embedded = custom_target(
  'embedded_report',
  input: [
    'document/schema.sql',
    'document/page/page.html',
    'document/page/page.css',
    'document/page/common.js',
    'document/page/overview.js',
    'document/page/map.js',
    'document/page/table.js',
    'document/page/function.js',
    'document/page/main.js',
  ],
  output: 'embedded.c',
  command: [find_program('python3'), files('document/embed.py'), '@OUTPUT@', '@INPUT@'],
)

output_sources = files(
  'ci/alerts.c',
  'ci/github.c',
  'ci/gitlab.c',
  'ci/junit.c',
  'ci/line_hash.c',
  'ci/places.c',
  'ci/sarif.c',
  'document/compliance.c',
  'document/csv.c',
  'document/document.c',
  'document/gaps.c',
  'document/grounds.c',
  'document/html.c',
  'document/markdown.c',
  'document/sqlite.c',
  'document/visible.c',
  'document/words.c',
  'json/json.c',
  'text/explain.c',
  'text/findings.c',
  'text/printer.c',
  'text/source.c',
  'text/text.c',
)
output_needs = [base_dep, results_dep, rules_dep, project_dep, baseline_dep, sqlite]
output_lib = static_library('es_output', output_sources, embedded, dependencies: output_needs)
output_dep = declare_dependency(link_with: output_lib, dependencies: output_needs)
