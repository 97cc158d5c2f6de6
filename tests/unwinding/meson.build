test(
  'unwinding',
  python,
  args: files('test_unwinding.py') + [esaudit.full_path()],
  env: esaudit_env,
  depends: esaudit,
  suite: 'unwinding',
  timeout: 600,
)
