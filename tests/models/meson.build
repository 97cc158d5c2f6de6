foreach name, arguments : {
  'libstdc++': [files('test_models.py'), 'libstdc++'],
  'libc++': [files('test_models.py'), 'libc++'],
  'detection': [files('test_detection.py')],
}
  test(name, python, args: arguments, env: esaudit_env, depends: esaudit, suite: 'models', timeout: 900)
endforeach
