test(
  'lifeguard',
  python,
  args: files('test_lifeguard.py'),
  env: esaudit_env,
  depends: esaudit,
  suite: 'packs',
  timeout: 600,
)
