test(
  'hypersomnia',
  python,
  args: files('test_hypersomnia.py'),
  env: {'ESAUDIT': esaudit.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
  depends: esaudit,
  suite: 'packs',
  timeout: 600,
)
