ir_needs = [base_dep]
ir_sources = files(
  'cfg.c',
  'dataflow.c',
  'dump.c',
  'link.c',
  'liveness.c',
  'mentions.c',
  'program.c',
  'registers.c',
  'stored.c',
  'validate.c',
)
ir_lib = static_library('es_ir', ir_sources, dependencies: ir_needs)
ir_dep = declare_dependency(link_with: ir_lib, dependencies: ir_needs)
