cache_needs = [base_dep, ir_dep, project_dep, sqlite]
cache_sources = files(
  'bundles.c',
  'cache.c',
  'includes.c',
  'preambles.c',
  'runs.c',
  'shards.c',
  'snapshot.c',
  'store.c',
  'tagged.c',
  'vocabulary.c',
)
cache_lib = static_library('es_cache', cache_sources, dependencies: cache_needs)
cache_dep = declare_dependency(link_with: cache_lib, dependencies: cache_needs)
