install_tests = ['manual', 'completions', 'schema', 'posix']
# This one makes a build of its own, so a sanitized build would only repeat it.
if get_option('b_sanitize') == 'none'
  install_tests += 'release'
endif

foreach name : install_tests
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
