foreach name : ['release', 'manual', 'completions', 'schema']
  test(
    name,
    formats_python,
    args: files('test_@0@.py'.format(name)),
    env: cli_env + {
      'SHARE': meson.project_build_root() / 'share',
      'PYTHONPATH': ':'.join(meson.current_source_dir() / '../cli', meson.current_source_dir() / '../docs'),
    },
    depends: [esaudit, tables, shipped],
    suite: 'install',
    timeout: 900,
  )
endforeach
