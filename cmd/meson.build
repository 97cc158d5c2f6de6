cmd_sources = files(
  'audit.c',
  'check.c',
  'dump.c',
  'explain.c',
  'init.c',
  'main.c',
  'options.c',
  'progress.c',
  'record.c',
  'scan.c',
  'update.c',
)
cmd_needs = [base_dep, ir_dep, rules_dep, project_dep, extract_dep, analysis_dep, baseline_dep, report_dep]
esaudit = executable('esaudit', cmd_sources, dependencies: cmd_needs, install: true)

# Meson builds a target in the folder that declares it; scripts and the manual expect the program at the top.
run_command('ln', '-sf', 'cmd/esaudit', meson.project_build_root() / 'esaudit', check: true)
