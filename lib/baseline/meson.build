baseline_needs = [base_dep, results_dep]
baseline_sources = files(
  'basis.c',
  'causes.c',
  'cells.c',
  'change_account.c',
  'changes.c',
  'findings.c',
  'follow.c',
  'gate.c',
  'history.c',
  'layout.c',
  'extent.c',
  'merge.c',
  'merge_moves.c',
  'noexcept.c',
  'read.c',
  'review.c',
  'rivals.c',
  'row.c',
  'save.c',
  'uncompiled.c',
  'update.c',
  'write.c',
)
baseline_lib = static_library('es_baseline', baseline_sources, dependencies: baseline_needs)
baseline_dep = declare_dependency(link_with: baseline_lib, dependencies: baseline_needs)
