report_needs = [base_dep, results_dep]
report_sources = files('explain.c', 'findings.c', 'json.c', 'printer.c', 'source.c', 'text.c')
report_lib = static_library('es_report', report_sources, dependencies: report_needs)
report_dep = declare_dependency(link_with: report_lib, dependencies: report_needs)
