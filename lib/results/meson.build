results_needs = [base_dep, ir_dep]
results_sources = files('causes.c', 'query.c', 'results.c', 'utf8.c')
results_lib = static_library('es_results', results_sources, dependencies: results_needs)
results_dep = declare_dependency(link_with: results_lib, dependencies: results_needs)
