test(
  'lifeguard',
  python,
  args: files('test_lifeguard.py'),
  env: {'ESAUDIT': esaudit.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
  depends: esaudit,
  suite: 'packs',
  timeout: 600,
)
