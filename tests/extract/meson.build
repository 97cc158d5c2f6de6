test('facts', executable('test_facts', 'test_facts.c', dependencies: ir_dep), suite: 'extract')

show_program = executable('show_program', 'show_program.c', dependencies: [extract_dep, jansson])
show_faults = executable('show_faults', 'show_program.c', 'faulty_front.c', dependencies: [extract_dep, jansson])
foreach name : ['project', 'extraction', 'cache', 'sharing']
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    env: {'SHOW_PROGRAM': show_program.full_path(), 'SHOW_FAULTS': show_faults.full_path()},
    depends: [show_program, show_faults],
    suite: 'extract',
    timeout: 600,
  )
endforeach

foreach name : ['incremental', 'patching', 'preambles', 'shards', 'summaries']
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    env: esaudit_env + {'SHOW_PROGRAM': show_program.full_path()},
    depends: [esaudit, show_program],
    suite: 'extract',
    timeout: 600,
  )
endforeach
