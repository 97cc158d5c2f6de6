test('patterns', executable('test_patterns', 'test_patterns.c', dependencies: rules_dep), suite: 'rules')

show_rules = executable('show_rules', 'show_rules.c', dependencies: [rules_dep, jansson])
test(
  'configuration',
  python,
  args: files('test_configuration.py'),
  env: {'SHOW_RULES': show_rules.full_path()},
  depends: show_rules,
  suite: 'rules',
  timeout: 300,
)
