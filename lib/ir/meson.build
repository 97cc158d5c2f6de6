ir_needs = [base_dep]
ir_lib = static_library('es_ir', files('dump.c', 'link.c', 'program.c', 'stored.c', 'validate.c'), dependencies: ir_needs)
ir_dep = declare_dependency(link_with: ir_lib, dependencies: ir_needs)
