case_runner = files('test_cases.py')

# A new folder in cases/ becomes a test at the next `meson setup --reconfigure`.
foreach name : run_command(python, '-B', case_runner, '--list', check: true).stdout().split()
  test(
    'cases ' + name,
    python,
    args: ['-B', case_runner, name],
    env: {'ESAUDIT': esaudit.full_path()},
    depends: esaudit,
    suite: 'analysis',
    timeout: 600,
  )
endforeach
