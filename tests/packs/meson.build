test(
  'fonline-checks',
  python,
  args: files('fonline_checks.py'),
  env: esaudit_env,
  depends: esaudit,
  suite: 'packs',
  timeout: 600,
)

test(
  'writing',
  python,
  args: files('writing/test_writing.py'),
  env: esaudit_env,
  depends: esaudit,
  suite: 'packs',
  timeout: 600,
)

test(
  'built-in',
  python,
  args: files('test_built_in.py'),
  env: esaudit_env,
  depends: esaudit,
  suite: 'packs',
  timeout: 600,
)
