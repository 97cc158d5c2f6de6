python = find_program('python3')
esaudit_env = {'ESAUDIT': esaudit.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'}
# For tests that import the helpers in cli/.
cli_env = esaudit_env + {'PYTHONPATH': meson.current_source_dir() / 'cli'}
# No test may leave a process behind that is still making a preamble.
add_test_setup('default', env: {'ESAUDIT_PREAMBLES': '0'}, is_default: true)

foreach folder : ['unit', 'rules', 'front', 'extract', 'analysis', 'checks', 'packs', 'generator', 'models', 'cli', 'hook', 'formats', 'faults', 'fuzz', 'packs/hypersomnia', 'packs/lifeguard']
  subdir(folder)
endforeach

# The suites that need nothing but the program and those helpers.
foreach suite, names : {
  'report': ['files', 'changes', 'compliance', 'page', 'page_sections'],
  'projects': ['builds', 'uncompiled', 'encodings', 'inert', 'released', 'compilers', 'origin', 'queries', 'header_only'],
  'gate': ['since', 'variant', 'upgrade', 'review', 'queue', 'scope', 'kept_rows', 'worse', 'require'],
}
  foreach name : names
    test(
      name,
      python,
      args: files(suite / 'test_@0@.py'.format(name)),
      env: cli_env,
      depends: esaudit,
      suite: suite,
      timeout: 600,
    )
  endforeach
endforeach

subdir('install')
subdir('docs')
subdir('unwinding')
