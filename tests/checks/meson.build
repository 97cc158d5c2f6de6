test(
  'checks',
  python,
  args: files('test_checks.py'),
  env: {'ESAUDIT': esaudit.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
  depends: esaudit,
  suite: 'checks',
  timeout: 600,
)
