test(
  'checks',
  python,
  args: files('test_checks.py'),
  env: esaudit_env,
  depends: esaudit,
  suite: 'checks',
  timeout: 600,
)
