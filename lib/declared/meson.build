declared_needs = [base_dep, ir_dep, rules_dep]
declared_lib = static_library('es_declared', files('declared.c', 'scan.c'), dependencies: declared_needs)
declared_dep = declare_dependency(link_with: declared_lib, dependencies: declared_needs)
