test(
  'hypersomnia',
  python,
  args: files('test_hypersomnia.py'),
  env: esaudit_env,
  depends: esaudit,
  suite: 'packs',
  timeout: 600,
)
