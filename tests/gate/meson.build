foreach name : ['since', 'variant', 'upgrade', 'review', 'queue']
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    env: cli_env,
    depends: esaudit,
    suite: 'gate',
    timeout: 600,
  )
endforeach
