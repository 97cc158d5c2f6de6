foreach name : [
  'usage', 'scan', 'explain', 'init', 'check', 'update', 'rules', 'suggest', 'proposals', 'root_cause', 'example',
  'defects', 'discards', 'witness', 'inference', 'templates', 'standards',
]
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    env: esaudit_env,
    depends: esaudit,
    suite: 'cli',
    timeout: 600,
  )
endforeach
