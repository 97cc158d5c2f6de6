test(
  'generated functions',
  python,
  args: ['-B', files('test_generated.py'), esaudit.full_path()],
  depends: esaudit,
  suite: 'generator',
  timeout: 600,
)
