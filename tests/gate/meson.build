foreach name : ['since', 'variant', 'upgrade', 'review', 'queue']
  test(
    name,
    python,
    args: files('test_@0@.py'.format(name)),
    env: {
      'ESAUDIT': esaudit.full_path(),
      'PYTHONDONTWRITEBYTECODE': '1',
      'PYTHONPATH': meson.current_source_dir() / '..' / 'cli',
    },
    depends: esaudit,
    suite: 'gate',
    timeout: 600,
  )
endforeach
