formats_needs = [base_dep, results_dep, checks_dep, report_dep]
formats_sources = files('alerts.c', 'github.c', 'gitlab.c', 'junit.c', 'places.c', 'sarif.c')
formats_lib = static_library('es_formats', formats_sources, dependencies: formats_needs)
formats_dep = declare_dependency(link_with: formats_lib, dependencies: formats_needs)
