lower_unit = executable('lower-unit', 'lower_unit.c', dependencies: [front_dep, rules_dep, jansson])

if fs.exists('lowering/meson.build')
  subdir('lowering')
endif
