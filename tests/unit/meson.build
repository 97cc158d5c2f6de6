unit_needs = [baseline_dep, output_dep]
unit_support = static_library('unit_support', 'expect.c', 'sample.c', dependencies: unit_needs)
foreach name : ['base', 'baseline', 'follow', 'gate', 'query', 'report', 'update']
  program = executable('test_' + name, 'test_@0@.c'.format(name), link_with: unit_support, dependencies: [unit_needs, jansson])
  test(name, program, suite: 'unit')
endforeach
test('terms', executable('test_terms', 'test_terms.c', link_with: unit_support, dependencies: [unit_needs, analysis_dep]), suite: 'unit')
test('layers', python, args: files('test_layers.py'), env: {'BUILD': meson.project_build_root()}, depends: esaudit, suite: 'unit', timeout: 300)
test('cfg', executable('test_cfg', 'test_cfg.c', link_with: unit_support, dependencies: ir_dep), suite: 'unit')
state_test = executable('test_state', 'test_state.c', 'random_state.c', link_with: unit_support, dependencies: [unit_needs, analysis_dep])
test('state', state_test, suite: 'unit')
