python = find_program('python3')
esaudit_env = {'ESAUDIT': esaudit.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'}
# For tests that import the helpers in cli/.
cli_env = esaudit_env + {'PYTHONPATH': meson.current_source_dir() / 'cli'}

foreach folder : ['unit', 'rules', 'front', 'extract', 'analysis', 'checks', 'packs', 'generator', 'cli', 'report', 'gate', 'hook', 'formats', 'projects', 'faults', 'fuzz', 'packs/hypersomnia', 'packs/lifeguard']
  subdir(folder)
endforeach
subdir('install')
subdir('docs')
