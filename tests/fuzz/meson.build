harnesses = {
  'baseline': [baseline_dep],
  'command': [project_dep],
  'database': [project_dep, jansson],
  'facts': [],
  'options': [cache_dep, results_dep],
  'rules': [rules_dep, project_dep],
  'shards': [cache_dep],
  'summaries': [analysis_dep],
}
more_sources = {'options': files('../../cmd/options.c', '../../cmd/subcommands.c')}
diversions = ['-Wl,--wrap=es_file_read', '-Wl,--wrap=es_file_read_up_to']
# scripts/fuzz builds with that flag.
has_libfuzzer = '-fsanitize=fuzzer-no-link' in get_option('c_args')

if cc.has_multi_link_arguments(diversions)
  foreach name, needs : harnesses
    harness = executable(
      'fuzz_' + name,
      [name + '.c', 'harness.c', more_sources.get(name, []), has_libfuzzer ? [] : 'replay.c'],
      dependencies: [ir_dep, needs],
      link_args: diversions + (has_libfuzzer ? ['-fsanitize=fuzzer'] : []),
    )
    test(
      'replay ' + name,
      python,
      args: [files('seeds.py'), name, '--replay', harness],
      env: esaudit_env,
      depends: esaudit,
      suite: 'fuzz',
      timeout: 120,
    )
  endforeach
endif
