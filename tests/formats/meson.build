# Debian's packages of these modules are for its own Python, which need not be the first on the path.
formats_python = python
foreach candidate : [find_program('/usr/bin/python3', required: false), python]
  if candidate.found() and run_command(candidate, '-c', 'import jsonschema, yaml', check: false).returncode() == 0
    formats_python = candidate
  endif
endforeach

foreach name : ['formats', 'hostile', 'sarif_schema', 'ci_jobs']
  test(
    name,
    formats_python,
    args: files('test_@0@.py'.format(name)),
    env: cli_env,
    depends: esaudit,
    suite: 'formats',
    timeout: 600,
  )
endforeach
