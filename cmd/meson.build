cmd_sources = files(
  'audit.c',
  'check.c',
  'dump.c',
  'explain.c',
  'hook.c',
  'hook_install.c',
  'init.c',
  'main.c',
  'merge.c',
  'options.c',
  'progress.c',
  'publish.c',
  'record.c',
  'rules.c',
  'scan.c',
  'staged.c',
  'suggest.c',
  'update.c',
)
cmd_needs = [base_dep, ir_dep, rules_dep, project_dep, extract_dep, analysis_dep, checks_dep, suggest_dep]
cmd_needs += [git_dep, baseline_dep, report_dep, formats_dep]
