foreach name : ['links', 'examples', 'reference']
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    env: cli_env + {'SHARE': meson.project_build_root() / 'share'},
    depends: [esaudit, tables],
    suite: 'docs',
    timeout: 600,
  )
endforeach
