cmd_sources = files(
  'advice.c',
  'check.c',
  'deadline.c',
  'dump.c',
  'explain.c',
  'extract.c',
  'hook.c',
  'hook_run.c',
  'init.c',
  'merge.c',
  'options.c',
  'progress.c',
  'publish.c',
  'recall.c',
  'recorded.c',
  'report.c',
  'review.c',
  'review_queue.c',
  'rules.c',
  'scan.c',
  'session.c',
  'subcommands.c',
  'suggest.c',
  'update.c',
)
cmd_needs = [audit_dep, output_dep, suggest_dep]

# All but main.c, so that share/ can read the tables of commands and options.
cmd_lib = static_library('es_cmd', cmd_sources, dependencies: cmd_needs)
cmd_dep = declare_dependency(link_with: cmd_lib, dependencies: cmd_needs, include_directories: '.')
