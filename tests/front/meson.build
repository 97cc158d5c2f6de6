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

subdir('lowering')
