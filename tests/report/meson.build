foreach name : ['files', 'page']
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    env: cli_env,
    depends: esaudit,
    suite: 'report',
    timeout: 600,
  )
endforeach
