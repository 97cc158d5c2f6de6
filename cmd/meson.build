cmd_sources = files(
  'advice.c',
  'audit.c',
  'budget.c',
  'check.c',
  'commands.c',
  'coverage.c',
  'deadline.c',
  'dump.c',
  'edits.c',
  'explain.c',
  'extract.c',
  'hook.c',
  'hook_install.c',
  'hook_run.c',
  'init.c',
  'init_config.c',
  'merge.c',
  'options.c',
  'progress.c',
  'publish.c',
  'recall.c',
  'record.c',
  'record_reviews.c',
  'review.c',
  'review_queue.c',
  'report.c',
  'report_scope.c',
  'rules.c',
  'scan.c',
  'since.c',
  'since_rules.c',
  'staged.c',
  'suggest.c',
  'unparsed.c',
  'update.c',
)
summary_folders = []
foreach name : ['base', 'ir', 'results', 'rules', 'analysis', 'declared']
  summary_folders += meson.project_source_root() / 'lib' / name
endforeach
cmd_sources += custom_target(
  'analysis_digest',
  output: 'analysis_digest.c',
  depfile: 'analysis_digest.d',
  command: [digest_sources, 'es_analysis_source_digest', '@OUTPUT@', '@DEPFILE@', summary_folders],
)
cmd_needs = [base_dep, ir_dep, rules_dep, project_dep, extract_dep, analysis_dep, checks_dep, suggest_dep]
cmd_needs += [git_dep, baseline_dep, output_dep, declared_dep]

# All but main.c, so that share/ can read the tables of commands and options.
cmd_lib = static_library('es_cmd', cmd_sources, dependencies: cmd_needs)
cmd_dep = declare_dependency(link_with: cmd_lib, dependencies: cmd_needs, include_directories: '.')
