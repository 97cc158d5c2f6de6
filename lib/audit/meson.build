audit_sources = files(
  'audit.c',
  'baseline_file.c',
  'budget.c',
  'check.c',
  'check_key.c',
  'comparison.c',
  'coverage.c',
  'edits.c',
  'git_hook.c',
  'header_only.c',
  'init.c',
  'init_config.c',
  'init_headers.c',
  'init_scope.c',
  'pipeline.c',
  'report.c',
  'report_authors.c',
  'report_earlier.c',
  'requirements.c',
  'review.c',
  'scan.c',
  'since.c',
  'since_comments.c',
  'since_requirements.c',
  'since_rules.c',
  'staged.c',
  'unparsed.c',
  'update.c',
)

# Cached summaries are dropped when a source in one of these folders changes.
summary_folders = []
foreach name : ['base', 'ir', 'results', 'rules', 'analysis', 'declared']
  summary_folders += meson.project_source_root() / 'lib' / name
endforeach
audit_sources += custom_target(
  'analysis_digest',
  output: 'analysis_digest.c',
  depfile: 'analysis_digest.d',
  command: [digest_sources, 'es_analysis_source_digest', '@OUTPUT@', '@DEPFILE@', summary_folders],
)
audit_needs = [base_dep, git_dep, ir_dep, rules_dep, project_dep, extract_dep]
audit_needs += [analysis_dep, checks_dep, declared_dep, baseline_dep]
audit_lib = static_library('es_audit', audit_sources, dependencies: audit_needs)
audit_dep = declare_dependency(link_with: audit_lib, dependencies: audit_needs)
