foreach name : ['files', 'page']
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    env: {
      'ESAUDIT': esaudit.full_path(),
      'PYTHONDONTWRITEBYTECODE': '1',
      'PYTHONPATH': meson.project_source_root() / 'tests' / 'cli',
    },
    depends: esaudit,
    suite: 'report',
    timeout: 600,
  )
endforeach
