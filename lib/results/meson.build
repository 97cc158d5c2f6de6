results_needs = [base_dep]
results_lib = static_library('es_results', files('results.c'), include_directories: lib_include, dependencies: results_needs)
results_dep = declare_dependency(link_with: results_lib, include_directories: lib_include, dependencies: results_needs)
