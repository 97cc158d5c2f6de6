# The scripts are joined in this order.
embedded = custom_target(
  'embedded_report',
  input: [
    'schema.sql',
    'page/page.html',
    'page/page.css',
    'page/common.js',
    'page/overview.js',
    'page/map.js',
    'page/table.js',
    'page/function.js',
    'page/main.js',
  ],
  output: 'embedded.c',
  command: [find_program('python3'), files('embed.py'), '@OUTPUT@', '@INPUT@'],
)

document_sources = files(
  'csv.c',
  'document.c',
  'excerpt.c',
  'gaps.c',
  'grounds.c',
  'html.c',
  'markdown.c',
  'sqlite.c',
  'visible.c',
  'words.c',
)
document_needs = [base_dep, results_dep, rules_dep, project_dep, baseline_dep, report_dep, sqlite]
document_lib = static_library('es_document', document_sources, embedded, dependencies: document_needs)
document_dep = declare_dependency(link_with: document_lib, dependencies: document_needs)
