lower_unit = executable('lower-unit', 'lower_unit.c', dependencies: [front_dep, rules_dep, jansson])

foreach name : ['definitions', 'entities', 'source']
  test(
    'front ' + name,
    python,
    args: ['-B', files('test_@0@.py'.format(name))],
    env: {'LOWER_UNIT': lower_unit.full_path()},
    depends: lower_unit,
    suite: 'front',
    timeout: 120,
  )
endforeach

# The same, as if the libclang of the build had been removed since.
stranded_unit = executable(
  'stranded-unit',
  'lower_unit.c',
  '../../lib/front/installation.c',
  c_args: '-DES_LIBCLANG_PATH="/nonexistent/libclang.so"',
  dependencies: [front_dep, rules_dep, jansson],
)

foreach name : ['libclang', 'sizes']
  test(
    'front ' + name,
    python,
    args: ['-B', files('test_@0@.py'.format(name))],
    env: esaudit_env + {'LOWER_UNIT': stranded_unit.full_path()},
    depends: [esaudit, stranded_unit],
    suite: 'front',
    timeout: 600,
  )
endforeach

subdir('lowering')
