foreach name : ['builds', 'uncompiled', 'encodings', 'inert', 'released']
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    env: cli_env,
    depends: esaudit,
    suite: 'projects',
    timeout: 600,
  )
endforeach
