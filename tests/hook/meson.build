foreach name : ['install', 'budget', 'staged', 'filters', 'merge', 'moves', 'framework']
  test(
    'hook_' + name,
    python,
    args: files('test_@0@.py'.format(name)),
    env: cli_env,
    depends: esaudit,
    suite: 'hook',
    timeout: 600,
  )
endforeach
